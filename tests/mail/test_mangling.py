"""Files survive what mail programs do to them."""

import base64
import html
import io
import quopri
import textwrap
import zipfile
from email.message import EmailMessage
from random import Random

import pytest

from pbem import Seat
from pbem.envelope.armour import find_blocks, search
from tests.table import Table


def mail(body="See attached.", subtype="plain", attach=None, **how):
    message = EmailMessage()
    message["From"], message["Subject"] = "someone@example.org", "Re: Fwd: turn"
    message.set_content(body, subtype, **how)
    if isinstance(attach, EmailMessage):
        message.add_attachment(attach)
    elif attach:
        message.add_attachment(attach[0], *attach[1].split("/"), filename=attach[2])
    return message


def quoted(text):
    return "On Friday, someone wrote:\n" + textwrap.indent(text, "> ")


def flowed(text):
    return textwrap.fill(text.replace("\n", " "), 23).replace("\n", " \n")


def as_html(text):
    lines = (
        html.escape(line).replace("+", "&#43;").replace(" ", "&nbsp;") for line in text.split("\n")
    )
    return "<html><body>" + "".join(
        f'<div style="x">{x[:30]}<wbr>{x[30:]}<br></div>' for x in lines
    )


def zipped(text):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("orders.pbem", text)
    return buffer.getvalue()


def winmail(text):
    """Outlook's own packing, with binary fields and the mail's headers around the file."""
    noise = bytes(range(256)) + b"Content-Type: text/plain\r\n<x &#"
    return b"\x78\x9f\x3e\x22" + noise + text.encode() + noise


def with_a_photo(message):
    message.add_attachment(Random(0).randbytes(600_000), "image", "jpeg", filename="sea.jpg")
    return message


FORMS = {
    "in winmail.dat": lambda t: mail(attach=(winmail(t), "application/ms-tnef", "winmail.dat")),
    "attached beside a photo": lambda t: with_a_photo(mail(attach=(t.encode(), "image/png", "a"))),
    "pasted above a photo": lambda t: with_a_photo(mail(t.replace("\n", "\n\n"))),
    "zipped beside a photo": lambda t: with_a_photo(mail(attach=(zipped(t), "a/b", "c"))),
    "in HTML above a photo": lambda t: with_a_photo(mail(as_html(t), "html")),
    "attached as a picture": lambda t: mail(attach=(t.encode(), "image/png", "cat.png")),
    "attached as UTF-16": lambda t: mail(attach=(t.encode("utf-16"), "text/plain", "a.txt")),
    "pasted, with a footer": lambda t: mail(f"Hi,\n\n{t}\n-- \nSent from my phone"),
    "base64 body": lambda t: mail(t, cte="base64"),
    "quoted-printable body": lambda t: mail(t.replace("\n", "\xa0\n"), cte="quoted-printable"),
    "Latin-1 body": lambda t: mail(t.replace(" ", "\xa0"), charset="latin-1", cte="8bit"),
    "UTF-16 body": lambda t: mail(t, charset="utf-16", cte="base64"),
    "8-bit body with long dashes": lambda t: mail(t.replace("-----", "\u2014\u2013"), cte="8bit"),
    "format=flowed": lambda t: mail(flowed(t), params={"format": "flowed"}),
    "HTML only": lambda t: mail(as_html(t), "html"),
    "quoted in HTML": lambda t: mail(as_html(quoted(t)), "html"),
    "forwarded inline": lambda t: mail("--- Forwarded ---\nContent-Type: text/plain\n\n" + t),
    "forwarded as an attachment": lambda t: mail(attach=mail(attach=(t.encode(), "a/b", "c"))),
    "forwarded as a file": lambda t: mail(attach=(bytes(mail(t, cte="base64")), "a/b", "m.eml")),
    "its source pasted": lambda t: mail(quoted(str(mail(attach=(t.encode(), "a/b", "c"))))),
    "a mail saved as UTF-16": lambda t: str(mail(t, cte="base64")).encode("utf-16"),
    "quoted twice and re-wrapped": lambda t: quoted(quoted(flowed(t))),
    "GBK dashes": lambda t: mail(t.replace("-----", "\u2014" * 2), charset="gbk", cte="8bit"),
    "a Latin-1 footer": lambda t: t.replace("\n", "\xa0\n").encode() + b"Envoy\xe9",
    "quoted with initials": lambda t: textwrap.indent(t, " JD> "),
    "rich text": lambda t: "{\\rtf1\\ansi\\f0 " + t.replace("\n", "\\par\n") + "}",
    "zipped": lambda t: mail(attach=(zipped(t), "application/zip", "turn.zip")),
    "forwarded in base64": lambda t: (
        b"Content-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n"
        + base64.encodebytes(bytes(mail(t)))
    ),
    "on one line": lambda t: t.replace("\n", ""),
    "double-spaced with CRLF": lambda t: t.replace("\n", "\r\n\r\n"),
    "quoted-printable, undecoded": lambda t: quopri.encodestring(t.replace("\n", " ").encode()),
    "invisible characters": lambda t: "\ufeff" + t.replace("\n", "\u200b\xad\n"),
    "UTF-16 with long dashes": lambda t: t.replace("-----", "\u2014\u2013").encode("utf-16"),
    "UTF-16 with no mark": lambda t: t.encode("utf-16-be"),
}


def raw(form):
    return form.encode() if isinstance(form, str) else bytes(form)


@pytest.fixture(scope="module")
def armour(tmp_path_factory):
    return Table(tmp_path_factory.mktemp("game")).seats["north"].seal().file.read_text("utf-8")


@pytest.mark.parametrize("form", FORMS)
def test_the_file_is_recovered(armour, form):
    assert search(raw(FORMS[form](armour))) == find_blocks(armour.encode())


@pytest.mark.parametrize("form", ["quoted in HTML", "forwarded as an attachment", "format=flowed"])
def test_join_submit_and_open_all_take_it(tmp_path, form):
    def mangled(file):
        return raw(FORMS[form](file.read_text("utf-8")))

    table = Table(tmp_path, start=False)
    seat = Seat.join(tmp_path / "seat", mangled(table.invitations["north"]))
    (accepted,) = table.host.submit(mangled(seat.outbox()[0]))
    assert [each.fate for each in seat.open(mangled(accepted.wrote[0]))] == ["accepted"]


def test_old_letters_quoted_below_a_new_one_are_passed_over(pbem, table):
    old, new = (table.seats["north"].seal(f"fuel: {n}").file.read_text("utf-8") for n in (1, 2))
    report = max(table.root.glob("host/outbox/north/*report*")).read_text("utf-8")
    said = pbem("submit", "host", "-", stdin=bytes(mail(new + quoted(old + report[:900] + report))))
    assert said.stdout.count("Passed over") == 3
    table.play()
    assert table.seats["north"].view().orders["fuel"] == 2


def test_a_damaged_new_letter_is_not_hidden_by_a_whole_old_one(table):
    old = table.order("north").file.read_text("utf-8")
    new = table.seats["north"].seal().file.read_text("utf-8")
    deliveries = table.host.submit(new[:3000] + quoted(old))
    assert [each.fate for each in deliveries] == ["refused", "repeated"]


@pytest.mark.parametrize(
    ("form", "damage"),
    [
        (lambda t: mail(t[:2000] + "\n[Message clipped]"), "END line is missing"),
        (lambda t: mail(t[:2000] + "\n[snip]\n" + t[3000:]), "characters are missing or added"),
        (
            lambda t: mail(attach=(winmail(""), "a/b", "c")),
            "winmail.dat",
        ),
        (lambda t: mail("I forgot the attachment"), "holds no pbem file"),
    ],
)
def test_what_cannot_be_recovered_is_named(armour, form, damage):
    (refusal,) = search(raw(form(armour)))
    assert damage in refusal.cause
