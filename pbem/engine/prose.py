"""Lists, counts and names in plain English."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from pbem.errors import Refusal
from pbem.text import replace_control_characters

NOTHING = ("", "none", "null", "~")

_MOST_CHOICES_LISTED = 10
_LONGEST_SLIP = 100
_TRUTHS = dict.fromkeys(("yes", "y", "true", "on"), True)
_TRUTHS |= dict.fromkeys(("no", "n", "false", "off"), False)


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """As `Akagi, Kaga and Soryu`."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(number: int, noun: str) -> str:
    """As `1 ship` or `3 ships`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def with_article(noun: str, said_with_a_vowel: tuple[str, ...] = ()) -> str:
    """`a` or `an` and the noun. Name any openings that only sound like a vowel, such as `LVT`."""
    has_a_vowel = noun.lower().startswith(tuple("aeiou")) and not noun.startswith("unit")
    takes_an = has_a_vowel or noun.startswith(said_with_a_vowel)
    return f"{'an' if takes_an else 'a'} {noun}"


def capitalised(text: str) -> str:
    """With a capital first letter, and the rest as it was."""
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """What is left of a name once case, accents, spaces and punctuation are set aside."""
    if name.isascii():
        return "".join(filter(str.isalnum, name.casefold()))
    # Letter by letter, since a long run of accents would take time by its square.
    parts = "".join(unicodedata.normalize("NFKD", letter) for letter in name).casefold()
    return "".join(each for each in parts if each.isalnum() or _is_spelling(each))


def _is_spelling(mark: str) -> bool:
    """The vowel signs and voicing marks of other scripts are no mere accents."""
    return unicodedata.category(mark)[0] == "M" and "\u0900" <= mark < "\ufe00"


def caseless(name: str) -> str:
    """Stricter than `folded`, for a scenario's own terms: an 8+1 leader is not an 8-1."""
    return " ".join(name.casefold().split())


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """The names that someone who typed this could mean. An exact spelling means only itself."""
    names = names if isinstance(names, (tuple, dict)) else list(names)
    if typed in names:
        return [typed]
    wanted = folded(typed)
    return [name for name in names if folded(name) == wanted]


def nearest(typed: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The name that a mistyped one most likely meant, if any is close."""
    import difflib  # Slow to import, and needed only after a mistake.

    spellings = {folded(name): name for name in names}
    wanted = folded(typed[:_LONGEST_SLIP])
    containing = [each for each in spellings if len(wanted) > 2 and wanted in each]
    # Letters that were only swapped make the likeliest slip of all.
    swapped = [
        each for each in spellings if sorted(each) == sorted(wanted) and each[:1] == wanted[:1]
    ]
    close = swapped or difflib.get_close_matches(wanted, spellings, 1, cutoff) or containing
    return spellings[close[0]] if close else None


def hint(typed: str, names: Iterable[str]) -> str:
    """A sentence that leads from a wrong name to a right one."""
    names = list(names)
    if close := nearest(typed, names):
        return f"Did you mean {close}?"
    if len(names) > _MOST_CHOICES_LISTED:
        return f"Some that you can name: {', '.join(names[:_MOST_CHOICES_LISTED])}."
    return f"Choose from {listed(names, 'or')}." if names else "There is none to choose now."


def one_of(names: Iterable[str], typed: str, noun: str = "side") -> str:
    """The name that was typed, however it was spelt, or else a refusal with a hint."""
    names = list(names)
    if found := matching(typed, names):
        return found[0]
    raise Refusal(f'No {noun} is called "{typed}".', hint(typed, names))


def quoted(text: str) -> str:
    """Someone's words, made fit to stand in a message."""
    short = text if len(text) <= 60 else text[:57] + "..."
    return f'"{" ".join(replace_control_characters(short).split())}"'


def truth(typed: str) -> bool | None:
    """What a typed word for yes or no means, or None if it is neither."""
    return _TRUTHS.get(typed.lower())


def plain_word(value: object) -> str:
    """A single value as a player would type it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
