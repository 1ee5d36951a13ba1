"""Django's database sessions, read with a cheaper query."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.common.rows import fetch_one


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, object]:
        stored = fetch_one(Session, session_key=self.session_key)
        if stored and stored.expire_date > timezone.now():
            return self.decode(stored.session_data)
        return super().load()  # Which also forgets the key.
