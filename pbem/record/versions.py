"""Revisions of orders as people read them. The numbers are for signed letters and programs."""

import re

from pbem.record.schedule import spell_moment

_END_OF_TIME = 2**36
_REVISION = r"\bRevision (\d{1,19})\b"


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10) if number % 100 // 10 != 1 else None
    return f"{number}{ending or 'th'}"


def time_of_sealing(revision: int, zone: str) -> str:
    """To the second, since two versions are often sealed within a minute."""
    moment = min(revision, _END_OF_TIME)
    return re.sub(r"\d\d:\d\d", rf"\g<0>:{moment % 60:02}", spell_moment(moment, zone))


def version_by_time(revision: int, zone: str) -> str:
    """For whoever cannot know how many versions came before it, as a host never can."""
    return f"version sealed on {time_of_sealing(revision, zone)}"


def without_revision_numbers(refusal: str, zone: str) -> str:
    """A host's signed refusal, as it is shown."""
    return re.sub(_REVISION, lambda found: f"The {version_by_time(int(found[1]), zone)}", refusal)
