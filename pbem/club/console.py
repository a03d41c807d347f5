"""The game master's console: plain pages and forms over the same host as the commands use."""

import re
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from flask import Blueprint, Response, abort, flash, redirect, render_template, request
from werkzeug.wrappers import Response as AnyResponse

from pbem import catalog
from pbem.club.actions import ACTIONS, Download, Form
from pbem.club.club import Club
from pbem.club.sessions import Sessions
from pbem.club.vacancies import holders, keeping_next_seat, list_vacancies, set_offered
from pbem.errors import Refusal, explain
from pbem.host.host import Host
from pbem.host.status import HostStatus
from pbem.mail.games import settings_for
from pbem.mail.queue import mail_queue
from pbem.record.schedule import MissedTurn, Schedule
from pbem.record.urgency import gravity
from pbem.report.qr import qr_image

_LABELS = {
    "`pbem look`": "Look at the secrets",
    "`pbem end`": "End the game",
    "`pbem export`": "Download the archive",
    "`pbem handover`": "Hand a side to the computer",
    "`pbem replace`": "Replace a player",
    "`pbem resume`": "Resume",
    "--afresh": "the box below",
    "--set, --remove or an edited --state": "something to set or remove, or an edited state",
}


class Console:
    def __init__(self, club: Club, sessions: Sessions) -> None:
        self.club, self.sessions = club, sessions

    def blueprint(self) -> Blueprint:
        routes = Blueprint("console", __name__, url_prefix="/console")
        routes.before_request(self.sessions.admit)
        routes.add_url_rule("/", view_func=self.overview)
        routes.add_url_rule("/new", view_func=self.new, methods=["GET", "POST"])
        routes.add_url_rule("/another-device", view_func=self.another_device, methods=["POST"])
        routes.add_url_rule("/games/<name>", view_func=self.game)
        routes.add_url_rule("/games/<name>/<action>", view_func=self.act, methods=["POST"])
        return routes

    def overview(self) -> str:
        statuses: dict[str, HostStatus] = {}
        damaged, served = {}, {game.path for game in self.club.games.search()}
        for path in self.club.games.paths():
            try:
                statuses[path.name] = Host(path).status()
                if path not in served:
                    del statuses[path.name]
                    damaged[path.name] = "It is a backup or a second copy, and is not served."
            except Exception as error:
                damaged[path.name] = explain(error)
        worst_first = sorted(statuses.items(), key=lambda each: gravity(each[1]), reverse=True)
        return render_template("overview.html.j2", games=worst_first, damaged=damaged)

    def new(self) -> AnyResponse | tuple[str, int]:
        trouble = None
        if request.method == "POST":
            try:
                made = self._make_game(_form())
                flash("Give each link to its player alone: whoever uses it first has that side.")
                return redirect(f"/console/games/{made.name}", 303)
            except Refusal as refusal:
                trouble = str(refusal)
        choices = {"scenarios": catalog.scenarios(), "policies": list(MissedTurn)}
        return render_template("new.html.j2", **choices, trouble=trouble), 400 if trouble else 200

    def another_device(self) -> str:
        link = self.club.sign_in_link()
        said = "This link signs in one more device. It works once, within the hour."
        return render_template("message.html.j2", said=said, link=link, picture=qr_image(link))

    def game(self, name: str, trouble: str | None = None) -> str:
        host = self._host(name)
        with self.club.store() as store:
            has_members = bool(store.members.current())
        return render_template(
            "game.html.j2",
            name=name,
            status=host.status(),
            links=host.links(),
            holders=holders(self.club, host.folder),
            has_members=has_members,
            mails=mail_queue(host.folder).mails(),
            can_mail=settings_for(host.folder) is not None,
            trouble=trouble,
        )

    def act(self, name: str, action: str) -> AnyResponse | tuple[str, int]:
        host = self._host(name)
        if action not in (*ACTIONS, "offer", "keep"):
            abort(404)
        try:
            result = self._do(action, host, _form())
        except Refusal as refusal:
            return self.game(name, _in_the_consoles_words(str(refusal))), 400
        finally:
            self.club.play_on(host.folder)
        list_vacancies(self.club, self.club.games.search(), [])
        if isinstance(result, Download):
            response = Response(result.content, mimetype="application/octet-stream")
            response.headers.set("Content-Disposition", "attachment", filename=result.name)
            return response
        flash(result[:1000])
        return redirect(request.path.rpartition("/")[0], 303)

    def _do(self, action: str, host: Host, form: Form) -> str | Download:
        if action in ("offer", "keep"):
            return set_offered(self.club, host.folder, form["side"], is_offered=action == "offer")
        if action == "replace" and form["keep"]:
            with keeping_next_seat(host.folder, form["side"]):
                return ACTIONS[action](host, form)
        return ACTIONS[action](host, form)

    def _host(self, name: str) -> Host:
        if (path := self.club.folder / name) not in self.club.games.paths():
            abort(404, "The club has no such game.")
        return Host(path)

    def _make_game(self, form: Form) -> Path:
        details = {key: form[key] for key in ("zone", "grace", "reminder") if form[key]}
        terms: dict[str, Any] = {
            "name": form["name"] or "Game master",
            "options": form.pairs("options"),
            "two_step": bool(form["two_step"]),
            "schedule": Schedule.read(form["deadline"], **details) if form["deadline"] else None,
            "missed_turn": form["missed_turn"] or None,
            "forfeit_after": form.number("forfeit_after"),
            "claim_after": form.number("claim_after"),
            "holiday_days": form.number("holiday_days") or 0,
            "battle_days": form.number("battle_days"),
            "published": bool(form["published"]),
            "operator_plays": filter(None, [form["operator_plays"]]),
        }
        if not (form.file or form["scenario"] in catalog.scenario_names()):
            raise Refusal("No scenario was chosen.", "Choose one, or give a file.")
        with TemporaryDirectory() as scratch:
            (file := Path(scratch, "your-scenario.yaml")).write_bytes(form.file)
            scenario = file if form.file else form["scenario"]
            try:
                stem = catalog.load_scenario(scenario, terms["options"]).scenario.name
            except Refusal as refusal:
                raise Refusal(re.sub(f"{re.escape(scratch)}.", "", str(refusal))) from None
            paths = (self.club.folder / f"{stem}-{number}" for number in count(1))
            host = Host.new(next(path for path in paths if not path.exists()), scenario, **terms)
        self.club.play_on(host.folder)
        return host.folder


def _in_the_consoles_words(text: str) -> str:
    for command, label in _LABELS.items():
        text = text.replace(command, label)
    return text


def _form() -> Form:
    file = request.files.get("file")
    return Form(
        request.form.to_dict(), request.form.getlist("ticked"), file.read() if file else b""
    )
