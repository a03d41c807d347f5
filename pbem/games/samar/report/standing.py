"""What the score means, and how near Kurita is to giving up."""

from collections.abc import Iterator

from pbem.engine.prose import counted
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.state import End
from pbem.games.samar.rules import victory
from pbem.games.samar.rules.ending import blows, break_off_up_to, shaken
from pbem.games.samar.rules.view import Known


def score_note(roster: Roster, known: Known) -> str:
    ending = roster.scenario.ending
    half = ", half for a ship with half her hull gone" * ending.cripples_score_half
    counts = f"Points are for ships sunk{half}, and 1 for each hull box lost by the rest."
    standing = _on_points(roster, known) if ending.lead_to_win else _on_carriers(roster, known)
    return f"{standing} {counts}" if known.end else f"{counts} {standing}"


def _on_points(roster: Roster, known: Known) -> str:
    ending, lead = roster.scenario.ending, victory.japans_lead(roster, known.ships)
    stands = f"leads by {lead}" if lead > 0 else f"trails by {-lead}" if lead else "is level"
    also = ""
    if ending.carriers_to_sink:
        also = f" and {counted(ending.carriers_to_sink, 'carrier')} sunk"
    if not known.end:
        rounds = range(max(1, known.round), ending.last_round + 1)
        lasts = [n for n in rounds if n == ending.last_round or break_off_up_to(ending, n)]
        first, *later = ((victory.lead_to_win(ending, number), number) for number in lasts)
        leads = [f"{first[0]}{also} if the battle ends with round {first[1]}"]
        leads += [f"{needed} with round {number}" for needed, number in later]
        so_far = f" It {stands}." if known.round else ""
        return f"To win, Japan needs a lead of {', '.join(leads)}.{so_far}"
    had = victory.rounds_had(ending, known.ships, known.round, known.end)
    time = f"after {counted(had, 'round')}"
    if had != known.round:
        who = "Kurita's loss of nerve" if known.end is End.LOST_NERVE else "its leaving the sea"
        time = f"as {time}, since {who} threw away time"
    needed = victory.lead_to_win(ending, had)
    has_won = lead >= needed and victory.carriers_sunk(known.ships) >= ending.carriers_to_sink
    winner = "Japan wins" if has_won else "the Allies win"
    return f"Japan needed a lead of {needed}{also} {time}. It {stands}, so {winner}."


def _on_carriers(roster: Roster, known: Known) -> str:
    """Where any lead will do, as in the first edition."""
    needed, sunk = roster.scenario.ending.carriers_to_sink, victory.carriers_sunk(known.ships)
    carriers = counted(needed, "carrier")
    if not known.end:
        so_far = f": it has sunk {sunk or 'none'}" if known.round else ""
        return f"To win, Japan must lead on points and also sink {carriers}{so_far}."
    is_ahead = victory.japans_lead(roster, known.ships) > 0
    tally = f"it had to sink {carriers} and sank {sunk or 'none'}"
    if sunk < needed:
        lead = "Japan has more points, but" if is_ahead else "Japan has no lead on points. Besides,"
        return f"{lead} {tally}, so the Allies win."
    if is_ahead:
        return f"Japan wins: {tally}, and it has more points."
    return f"Japan sank {counted(sunk, 'carrier')} but has no lead, so the Allies win."


def kuritas_mind(roster: Roster, known: Known) -> Iterator[str]:
    ending = roster.scenario.ending
    if known.round == ending.last_round:
        yield "This round is the last."
        return
    if quits := break_off_up_to(ending, known.round):
        yield f"When it ends, Kurita breaks off on a roll of {quits} or less."
    else:
        yield "Kurita will not break off yet."
    tested = max(known.round, ending.steady_rounds + 1)
    is_tested = tested < ending.last_round and break_off_up_to(ending, tested)
    if is_tested and (less := shaken(ending, known.ships, tested)):
        taken = counted(blows(known.ships), "blow")
        yield f"Shaken by {taken}, he takes {less} from his roll after round {tested} (SA-B16)."
        if ending.lead_to_win:
            needed = victory.lead_to_win(ending, tested + 1)
            yield f"If only that turns him back, Japan needs a lead of {needed} (SA-B17)."
