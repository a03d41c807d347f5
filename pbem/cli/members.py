"""Commands for a club's members, and for the game master who lets them in."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbem.cli.console import (
    PATH,
    command_line,
    games_option,
    json_option,
    say,
    say_json,
    say_note,
    say_table,
    scenario_names,
    scenario_options,
)
from pbem.errors import Refusal

if TYPE_CHECKING:
    from pbem.desk.challenge_cards import Card
    from pbem.desk.desk import Desk
    from pbem.desk.rooms import ShownRoom
    from pbem.record.club import Errand

_club_option = click.option("--club", metavar="URL", help="Which one, if you are at several.")


@click.command()
@click.argument("club", type=PATH)
@click.option("--invite", metavar="WHOM", help="Make a link that lets them in. It lasts 14 days.")
@click.option("--uses", type=int, metavar="N", help="How many people that link lets in. [1]")
@click.option("--withdraw", type=int, metavar="N", help="Withdraw the link of this number.")
@click.option("--put-out", metavar="NAME", help="Their challenges go, and their games go on.")
@click.option("--operator", metavar="NAME", help="Declare that this member runs the club.")
@click.option("--not-operator", metavar="NAME", help="Take that back.")
@json_option
def members(
    club: Path,
    invite: str | None,
    uses: int | None,
    withdraw: int | None,
    put_out: str | None,
    operator: str | None,
    not_operator: str | None,
    as_json: bool,
) -> None:
    """List a club's members and links, let people in, or put them out."""
    from pbem.club import members as roll
    from pbem.club.club import Club
    from pbem.record.club import Link

    if uses is not None and invite is None:
        raise click.UsageError("--uses needs --invite.")
    opened, said = Club(club), []
    with opened.store() as store:
        now = opened.now()
        if withdraw is not None:
            said.append(roll.withdraw_link(store, withdraw, now))
        if put_out is not None:
            said.append(roll.put_out(store, put_out, now))
        for name, is_operator in ((not_operator, False), (operator, True)):
            if name is not None:
                said.append(roll.declare_operator(store, name, now, is_operator=is_operator))
        if invite is not None:
            made = roll.make_link(store, invite, 1 if uses is None else uses, now)
            link = Link(opened.url, admission=made.token)
            said.append(f"Send link {made.number} only to those whom you mean to let in:\n  {link}")
        current, links = store.members.current(), store.members.links(now)
    urls = {each: str(Link(opened.url, admission=each.token)) for each in links}
    if as_json:
        people = [{"name": m.name, "id": m.id, "is_operator": m.is_operator} for m in current]
        rows = [{"number": k.number, "for": k.note, "uses": k.uses, "link": urls[k]} for k in links]
        say_json({"members": people, "links": rows})
    elif said:
        say("\n".join(said))
    else:
        say_table([(m.name, m.id, "runs the club" * m.is_operator) for m in current])
        say_table([(f"Link {k.number}", k.note, f"lets in {k.uses}", urls[k]) for k in links])
        say(f"{command_line('members', club, '--invite', 'WHOM')} lets someone in.")


@click.command()
@click.argument("link", required=False)
@click.option("--name", help="Your name at the club, with the link that lets you in.")
@click.option("--take", metavar="CODE", help="Take the challenge that is listed under this code.")
@click.option("--side", help="The side to take, if it leaves you a choice.")
@click.option("--withdraw", "--decline", metavar="CODE", help="Withdraw from it, or decline it.")
@_club_option
@games_option
@json_option
def room(
    link: str | None,
    name: str | None,
    take: str | None,
    side: str | None,
    withdraw: str | None,
    club: str | None,
    games: Path,
    as_json: bool,
) -> None:
    """Read and take your club's challenges, and sit down at your new games.

    LINK is needed only once: the one that lets you in, or your personal link from another device.
    Each new seat is made among your games.
    """
    from pbem.desk import rooms
    from pbem.desk.desk import Desk
    from pbem.engine.prose import listed, one_of

    if (name and not link) or (side and not take) or (take and withdraw):
        raise click.UsageError("--name needs a LINK, --side needs --take, and one deed is enough.")
    desk = Desk(games)
    url = _follow(desk, link, name) if link else _which_club(desk, club)
    shown = _ask(desk, url)
    if take:
        card = _card(shown, take)
        sides = [each for each, _ in card.choices if each]
        if side is None and len(sides) > 1:
            raise Refusal("It leaves you a choice.", f"Add --side, with {listed(sides, 'or')}.")
        chosen = one_of(sides, side) if side else next(iter(sides), None)
        shown = _ask(desk, url, rooms.take_errand(desk, url, card.challenge, chosen))
    elif withdraw:
        id = _card(shown, withdraw).challenge.id
        shown = _ask(desk, url, rooms.withdraw_errand(desk, url, id))
    _show(desk, url, shown, as_json=as_json)


@click.command()
@click.argument("scenario", required=False, shell_complete=scenario_names)
@click.option("--to", multiple=True, metavar="NAME", help="A member to challenge. [anyone]")
@click.option("--side", help="Your own side. [all by lot]")
@click.option("--deadline", metavar="WHEN", help='Such as "1 day", or none. [3 days]')
@click.option("--rated", is_flag=True, help="It counts for the ladder, and is published.")
@click.option("--published", is_flag=True, help="Anyone may see the finished game.")
@scenario_options
@click.option("--rematch", type=PATH, metavar="SEAT", help="That game again, with sides swapped.")
@_club_option
@games_option
def challenge(
    scenario: str | None,
    to: tuple[str, ...],
    side: str | None,
    deadline: str | None,
    rated: bool,
    published: bool,
    options: dict[str, str],
    rematch: Path | None,
    club: str | None,
    games: Path,
) -> None:
    """Post a challenge at your club. Once it is taken, the game makes itself."""
    from pbem.desk import rooms
    from pbem.desk.desk import NAMED_SEAT, Desk
    from pbem.seat.seat import Seat

    desk = Desk(games)
    if rematch:
        if any((scenario, to, side, deadline, rated, published, options)):
            raise click.UsageError("A rematch has the terms of its game, so give no others.")
        url = Seat(rematch).club or ""
        errand = rooms.rematch_errand(Desk(games, rematch), NAMED_SEAT)
    elif scenario:
        url = _which_club(desk, club)
        has_operator = any(each.is_operator for each in _ask(desk, url).members)
        pace = None if (deadline or "").strip().lower() == "none" else deadline or "3 days"
        wish = rooms.Wish(
            scenario, side, pace, rated, published, [*to], has_operator and not rated, options
        )
        errand = rooms.challenge_errand(desk, url, wish)
    else:
        raise click.UsageError("Name a scenario, or give --rematch.")
    _show(desk, url, _ask(desk, url, errand), as_json=False)


def _which_club(desk: "Desk", typed: str | None) -> str:
    from pbem.desk.rooms import known_clubs
    from pbem.engine.prose import listed
    from pbem.record.club import club_url

    known = known_clubs(desk)
    if typed and club_url(typed) in known:
        return club_url(typed)
    if typed or not known:
        raise Refusal("You have not joined that club here.", "Give its link to `pbem room`.")
    if len(known) > 1:
        raise Refusal("You are at several clubs.", f"Add --club, with {listed(known, 'or')}.")
    return known[0]


def _follow(desk: "Desk", link: str, name: str | None) -> str:
    from pbem.desk import clubs, rooms
    from pbem.mail.club import post

    read = clubs.read_link(desk, link)
    if read["kind"] == "invitation":
        raise Refusal("That link is to one game.", "Give it to `pbem join`.")
    if read["kind"] == "personal":
        clubs.follow_link(desk, link, [post(each) for each in read["errands"]])
    elif name is None:
        raise Refusal("A member needs a name.", "Add --name, as the others will see it.")
    else:
        post(rooms.admission_errand(desk, link, name))
    url: str = read["club"]
    return url


def _ask(desk: "Desk", club: str, errand: "Errand | None" = None) -> "ShownRoom":
    from pbem.desk import rooms
    from pbem.mail.club import post

    shown = rooms.room_reply(desk, club, post(errand or rooms.room_errand(desk, club, "")))
    if shown.closed:
        raise Refusal(shown.closed)
    return shown


def _card(shown: "ShownRoom", code: str) -> "Card":
    for card in shown.cards:
        if card.code == code.strip().lower():
            return card
    raise Refusal("No challenge has that code now.", "`pbem room` lists them.")


def _show(desk: "Desk", club: str, shown: "ShownRoom", *, as_json: bool) -> None:
    """And take each seat that is waiting."""
    from pbem.desk import rooms
    from pbem.mail.club import post
    from pbem.mail.mail_pass import mail_pass

    seats, said = [], []
    for errand in shown.seats:
        try:
            seated = rooms.seat_reply(desk, club, post(errand))
        except Refusal as refusal:
            said.append(str(refusal))
            continue
        if seated.game:
            seats.append(desk.folder / seated.game)
            said.append(f"{seated.text}\n  Next: {command_line('mail', seats[-1])}")
        elif seated.link:
            said.append(f"{seated.text}\n  To join it: {command_line('join', 'SEAT', seated.link)}")
    for note in (each for each in mail_pass(seats) if each.is_trouble):
        say_note(note, with_time=False)
    if as_json:
        fields = ("code", "title", "who", "terms")
        cards = [{name: getattr(card, name) for name in fields} for card in shown.cards]
        found = {"name": shown.name, "members": shown.members, "challenges": cards}
        return say_json(found | {"seats": [str(seat) for seat in seats], "remarks": said})
    names = (f"{each.name}{' (runs the club)' * each.is_operator}" for each in shown.members)
    say(f"You are {shown.name} at {club}. Its members: {', '.join(names)}.")
    for card in shown.cards:
        say(f"\n{card.code}  {card.title}. {card.who}")
        say(click.wrap_text(" ".join(card.terms), 100, " " * 10, " " * 10))
    if any(card.choices for card in shown.cards):
        say("\n`pbem room --take CODE` takes one.")
    elif shown.cards:
        say("\nRun `pbem room` now and then: it takes your seat once the game is made.")
    elif not said:
        say("There are no challenges. `pbem challenge SCENARIO` posts one.")
    for text in said:
        say(f"\n{text}")
    return None
