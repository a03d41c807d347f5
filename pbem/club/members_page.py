"""The console's page of members, of the links that let them in, and of open challenges."""

from flask import Blueprint, flash, redirect, render_template, request
from werkzeug.exceptions import NotFound
from werkzeug.wrappers import Response as AnyResponse

from pbem.club import members
from pbem.club.actions import Form
from pbem.club.club import Club
from pbem.club.sessions import Sessions
from pbem.club.store import ClubStore
from pbem.errors import Refusal
from pbem.record.challenges import State
from pbem.record.club import Link


class MembersPage:
    def __init__(self, club: Club, sessions: Sessions) -> None:
        self.club, self.sessions = club, sessions

    def blueprint(self) -> Blueprint:
        routes = Blueprint("members", __name__, url_prefix="/console/members")
        routes.before_request(self.sessions.admit)
        routes.add_url_rule("", view_func=self.page)
        routes.add_url_rule("/<action>", view_func=self.act, methods=["POST"])
        return routes

    def page(self, trouble: str | None = None) -> str:
        now = self.club.now()
        with self.club.store() as store:
            current, links = store.members.current(), store.members.links(now)
            challenges = [*map(store.challenges.in_state, (State.TAKEN, State.OPEN))]
        return render_template(
            "members.html.j2",
            members={member.number: member for member in current},
            links=[(each, Link(self.club.url, admission=each.token)) for each in links],
            challenges=[each for in_state in challenges for each in in_state],
            days=members.LINK_DAYS,
            now=now,
            trouble=trouble,
        )

    def act(self, action: str) -> AnyResponse | tuple[str, int]:
        try:
            with self.club.store() as store:
                flash(_do(action, store, Form(request.form.to_dict(), [], b""), self.club.now()))
        except Refusal as refusal:
            return self.page(str(refusal)), 400
        self.club.stirred.put(None)
        return redirect("/console/members", 303)


def _do(action: str, store: ClubStore, form: Form, now: int) -> str:
    match action:
        case "link":
            uses = form.number("uses")
            made = members.make_link(store, form["note"], 1 if uses is None else uses, now)
            return f"Send link {made.number} only to those whom you mean to let in."
        case "withdraw":
            return members.withdraw_link(store, form.number("link") or 0, now)
        case "put-out":
            return members.put_out(store, form["member"], now)
        case "operator" | "ordinary":
            is_operator = action == "operator"
            return members.declare_operator(store, form["member"], now, is_operator=is_operator)
    raise NotFound
