"""Dovecot and aiosmtpd on loopback, with TLS and logins, and a line that can be cut."""

import base64
import getpass
import imaplib
import os
import select
import shutil
import socket
import ssl
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from ipaddress import ip_address
from pathlib import Path

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

LOOPBACK = "127.0.0.1"
PASSWORD = "correct horse"
MAILBOXES = 400

DOVECOT = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl = required
ssl_cert = <{folder}/cert.pem
ssl_key = <{folder}/key.pem
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
mail_location = maildir:~/Maildir
mail_fsync = never
first_valid_uid = 1
{unprivileged}
passdb {{
  driver = passwd-file
  args = {folder}/users
}}
userdb {{
  driver = static
  args = uid={uid} gid={gid} home={folder}/mail/%n
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {starttls_port}
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""


def free_port():
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


def write_certificate(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=pbem tests")
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1)
    )
    names = x509.SubjectAlternativeName([x509.IPAddress(ip_address(LOOPBACK))])
    certificate = builder.add_extension(names, critical=False).sign(key, hashes.SHA256())
    pem, pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    (folder / "cert.pem").write_bytes(certificate.public_bytes(pem))
    (folder / "key.pem").write_bytes(key.private_bytes(pem, pkcs8, serialization.NoEncryption()))


class Servers:
    def __init__(self, folder, dovecot):
        self.folder, self.dovecot, self.certificate = folder, dovecot, folder / "cert.pem"
        self.imap_port, self.imap_starttls_port = free_port(), free_port()
        self.unused = [f"user{number}@game.test" for number in range(MAILBOXES)]
        self.sent, self.refuse, self.logins = [], {}, 0
        self.quota_refusal = None
        self.carry = self.deliver
        """What becomes of a mail that the SMTP server has accepted."""
        write_certificate(folder)
        self._configure_dovecot()
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        tls.load_cert_chain(self.certificate, folder / "key.pem")
        common = {
            "hostname": LOOPBACK,
            "server_hostname": "game.test",
            "authenticator": self._log_in,
        }
        self.tls = tls
        self.smtp = Controller(
            self,
            port=free_port(),
            tls_context=tls,
            require_starttls=True,
            auth_required=True,
            **common,
        )
        self.smtps = Controller(
            self, port=free_port(), ssl_context=tls, auth_require_tls=False, **common
        )

    def _configure_dovecot(self):
        import grp
        import pwd

        is_root = os.geteuid() == 0
        owner = pwd.getpwnam("nobody" if is_root else getpass.getuser())
        unprivileged = (
            f"default_login_user = {owner.pw_name}\ndefault_internal_user = {owner.pw_name}\n"
            f"default_internal_group = {grp.getgrgid(owner.pw_gid).gr_name}"
        )
        self.folder.chmod(0o755)
        (self.folder / "mail").mkdir()
        os.chown(self.folder / "mail", owner.pw_uid, owner.pw_gid)
        users = "".join(f"{user}:{{PLAIN}}{PASSWORD}\n" for user in self.unused)
        (self.folder / "users").write_text(users, "utf-8")
        settings = DOVECOT.format(
            folder=self.folder,
            uid=owner.pw_uid,
            gid=owner.pw_gid,
            unprivileged="" if is_root else unprivileged,
            port=self.imap_port,
            starttls_port=self.imap_starttls_port,
        )
        (self.folder / "dovecot.conf").write_text(settings, "utf-8")

    def start_imap(self):
        self.process = subprocess.Popen([self.dovecot, "-F", "-c", self.folder / "dovecot.conf"])
        for _ in range(200):
            with suppress(OSError), socket.create_connection((LOOPBACK, self.imap_port)):
                return
            time.sleep(0.05)
        raise AssertionError("Dovecot did not start")

    def stop_imap(self):
        self.process.terminate()
        self.process.wait()

    @contextmanager
    def mailbox(self, user):
        tls = ssl.create_default_context(cafile=self.certificate)
        with imaplib.IMAP4_SSL(LOOPBACK, self.imap_port, ssl_context=tls) as client:
            client.login(user, PASSWORD)
            yield client

    def deliver(self, user, raw, folder="INBOX", at=None):
        with self.mailbox(user) as client:
            client.create(folder)
            stamp = imaplib.Time2Internaldate(at) if at else None
            assert client.append(folder, None, stamp, bytes(raw))[0] == "OK"

    def maildir(self, user):
        """For putting many mails in at once."""
        with self.mailbox(user) as client:
            client.select("INBOX")
        return self.folder / "mail" / user.partition("@")[0] / "Maildir"

    def sent_to(self, user):
        return [
            message_from_bytes(raw, policy=policy.default) for to, raw in self.sent if to == user
        ]

    def settings(self, user, *, imap_port=None, smtp_port=None, more=""):
        return (
            f"address: {user}\ncertificates: {self.certificate}\n{more}\n"
            f"imap: {{server: {LOOPBACK}, port: {imap_port or self.imap_port}}}\n"
            f"smtp: {{server: {LOOPBACK}, port: {smtp_port or self.smtp.port}}}\n"
        )

    def _log_in(self, server, session, envelope, mechanism, credentials):
        self.logins += 1
        return AuthResult(success=credentials.password == PASSWORD.encode(), handled=False)

    async def auth_XOAUTH2(self, server, words):
        is_right = f"auth=Bearer {PASSWORD}\1".encode() in base64.b64decode(words[1])
        return AuthResult(success=is_right, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refuse:
            return self.refuse[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.quota_refusal:
            return self.quota_refusal
        for user in envelope.rcpt_tos:
            self.sent.append((user, envelope.content))
            self.carry(user, f"Return-Path: <{envelope.mail_from}>\r\n".encode() + envelope.content)
        return "250 OK"


@contextmanager
def running_servers(dovecot):
    # Dovecot's own user must be able to reach it, which rules out pytest's private folders.
    folder = Path(tempfile.mkdtemp(prefix="pbem-mail-"))
    servers = Servers(folder, dovecot)
    servers.start_imap()
    for smtp in (servers.smtp, servers.smtps):
        smtp.start()
    try:
        yield servers
    finally:
        for smtp in (servers.smtp, servers.smtps):
            smtp.stop()
        servers.stop_imap()
        shutil.rmtree(folder, ignore_errors=True)


class Line:
    """A relay to a port on loopback, which goes dead once `cut_when` says so."""

    def __init__(self, target):
        self.target, self.cut_when, self.replies = target, lambda: False, 0
        self.listener = socket.create_server((LOOPBACK, 0))
        self.port = self.listener.getsockname()[1]
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self):
        with suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                with (
                    suppress(OSError),
                    near,
                    socket.create_connection((LOOPBACK, self.target)) as far,
                ):
                    self._relay(near, far)

    def _relay(self, near, far):
        while True:
            for source in select.select([near, far], [], [])[0]:
                data = source.recv(65536)
                self.replies += source is far
                if not data or (source is far and self.cut_when()):
                    return
                (near if source is far else far).sendall(data)


HANG_UP = object()


class FaultyImap:
    """Dovecot behind a relay that reads each command. `answer(command)` may reply in its place."""

    def __init__(self, servers):
        self.servers, self.answer = servers, lambda command: None
        self.commands, self.bytes_sent = [], 0
        self.listener = socket.create_server((LOOPBACK, 0))
        self.port = self.listener.getsockname()[1]
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self):
        trusting = ssl.create_default_context(cafile=self.servers.certificate)
        with suppress(OSError):
            while True:
                plain, _ = self.listener.accept()
                plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                with (
                    suppress(OSError),
                    self.servers.tls.wrap_socket(plain, server_side=True) as near,
                    socket.create_connection((LOOPBACK, self.servers.imap_port)) as raw,
                    trusting.wrap_socket(raw, server_hostname=LOOPBACK) as far,
                    near.makefile("rb") as commands,
                    far.makefile("rb") as replies,
                ):
                    near.sendall(replies.readline())
                    self._relay(near, commands, far, replies)

    def _relay(self, near, commands, far, replies):
        for line in commands:
            tag, _, command = line.decode().strip().partition(" ")
            self.commands.append(command)
            if (answer := self.answer(command)) is HANG_UP:
                return
            if answer:
                near.sendall(f"{tag} {answer}\r\n".encode())
                continue
            far.sendall(line)
            reply = []
            for part in replies:
                reply.append(part)
                if part.startswith(f"{tag} ".encode()):
                    break
            near.sendall(whole := b"".join(reply))
            self.bytes_sent += len(whole)
