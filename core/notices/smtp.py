"""Django's SMTP backend, with what smtplib lacks, and what a server's refusal means."""

import re
import smtplib
from base64 import b64encode

from django.core.mail.backends import smtp

# RFC 5321, 4.5.3.2.6. The server has the whole mail by then, so giving up early makes copies.
WAIT_AFTER_DATA = 10 * 60
START_INPUT, CHALLENGE, SIGNED_IN = 354, 334, 235
# RFC 3463 and 7505: no such mailbox or domain, a bad address, moved, disabled, or a domain with no mail.
BAD_ADDRESS = re.compile(rb"5\.(1\.(1|2|3|6|10)|2\.1)\s")


class Unanswered(smtplib.SMTPException):
    """The server was given the whole mail, and never said whether it took it."""


class Connection(smtplib.SMTP):
    _sending = False

    def getreply(self) -> tuple[int, bytes]:
        sent, self._sending = self._sending, False
        if sent and self.sock:
            self.sock.settimeout(WAIT_AFTER_DATA)
        try:
            code, text = super().getreply()
        except smtplib.SMTPServerDisconnected as error:
            if sent:
                raise Unanswered(str(error)) from error
            raise
        self._sending = code == START_INPUT
        return code, text

    def login(self, user: str, password: str, *, initial_response_ok: bool = True) -> tuple[int, bytes]:
        """Sign in with UTF-8, which RFC 4616 allows and smtplib does not send."""
        if (user + password).isascii():
            return super().login(user, password, initial_response_ok=initial_response_ok)
        self.ehlo_or_helo_if_needed()
        plain = "PLAIN" in self.esmtp_features.get("auth", "").upper().split()
        code, text = self.docmd("AUTH", "PLAIN" if plain else "LOGIN")
        for answer in [f"\0{user}\0{password}"] if plain else [user, password]:
            if code == CHALLENGE:
                code, text = self.docmd(b64encode(answer.encode(errors="surrogateescape")).decode())
        if code != SIGNED_IN:
            raise smtplib.SMTPAuthenticationError(code, text)
        return code, text


class TLSConnection(Connection, smtplib.SMTP_SSL):
    pass


class Backend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return TLSConnection if self.use_ssl else Connection


def refuses_address(error: Exception) -> bool:
    """Servers also wait until RCPT to refuse the sender or the relay, which is no fault of the address."""
    return isinstance(error, smtplib.SMTPRecipientsRefused) and all(
        code >= 500 and BAD_ADDRESS.match(text) and b"sender address" not in text.lower()
        for code, text in error.recipients.values()
    )


def refuses_message(error: Exception) -> bool:
    return isinstance(error, smtplib.SMTPDataError) and error.smtp_code >= 500
