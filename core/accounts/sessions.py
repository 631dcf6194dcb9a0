"""Django's sessions in the database, which check the clock before they give one up as expired."""

from typing import Any

from django.contrib.sessions.backends import db

from core.runtime import clock


# Django signs each session with this class's name, so it must keep it.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key
        data = super().load()
        # Django would now delete the cookie, which is all that a guest has.
        if self.session_key is None and self.model.objects.filter(pk=key).exists():
            clock.watch()
            self._session_key = key
            return super().load()
        return data
