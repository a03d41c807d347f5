"""Dovecot and aiosmtpd on loopback, with TLS and logins, and a line that can be cut."""

import base64
import getpass
import imaplib
import os
import select
import socket
import ssl
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from ipaddress import ip_address

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

LOOPBACK = "127.0.0.1"
PASSWORD = "correct horse"
MAILBOXES = 80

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
        self.sent, self.refuse = [], set()
        write_certificate(folder)
        self._configure_dovecot()
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        tls.load_cert_chain(self.certificate, folder / "key.pem")
        common = {
            "hostname": LOOPBACK,
            "server_hostname": "game.test",
            "authenticator": self._log_in,
        }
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
        return AuthResult(success=credentials.password == PASSWORD.encode(), handled=False)

    async def auth_XOAUTH2(self, server, words):
        is_right = f"auth=Bearer {PASSWORD}\1".encode() in base64.b64decode(words[1])
        return AuthResult(success=is_right, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refuse:
            return "450 Mailbox busy"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        for user in envelope.rcpt_tos:
            self.sent.append((user, envelope.content))
            self.deliver(
                user, f"Return-Path: <{envelope.mail_from}>\r\n".encode() + envelope.content
            )
        return "250 OK"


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
