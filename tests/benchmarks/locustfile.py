"""Players for Locust. They use the table's own routes; load.py starts the sites and runs them."""

import json
import os
import random
import uuid
from pathlib import Path

import gevent
import gevent.ssl
from locust import FastHttpUser, task
from locust.exception import StopUser

# "members" holds session keys; "games" holds [variant, deal, the actions that win it], and the
# first of them is today's board.
PLAN = json.loads(Path(os.environ["LOAD_PLAN"]).read_text())
CSRF = "x" * 32
# Shared, or Locust would read every root certificate again for each player.
TLS = gevent.ssl.create_default_context()
TLS.check_hostname, TLS.verify_mode = False, gevent.ssl.CERT_NONE


class Member(FastHttpUser):
    abstract = True
    insecure = True  # The proxy's certificate is its own.
    ssl_context_factory = staticmethod(lambda cafile: TLS)

    def on_start(self):
        self.number = len(PLAN["members"])
        self.headers = {
            "Cookie": f"sessionid={PLAN['members'].pop()}; csrftoken={CSRF}",
            "X-CSRFToken": CSRF,
            "Origin": self.host,
        }

    def get(self, path, name):
        return self.client.get(path, headers=dict(self.headers), name=name)

    def post(self, path, name, **form):
        headers = {**self.headers, "HX-Request": "true"}
        return self.client.post(path, data=form, headers=headers, name=name)

    def start_daily(self):
        variant = PLAN["games"][0][0]
        self.get("/daily/", "boards")
        game = self.post(f"/api/v1/daily/{variant}/attempt/", "start").json()["id"]
        self.get(f"/daily/{variant}/", "table")
        return game

    def start_deal(self, variant, deal):
        game = self.post("/api/v1/games/", "start", variant=variant, deal=deal).json()["id"]
        self.get(f"/play/{variant}/{deal}/", "table")
        return game

    def play(self, game, actions):
        for version, action in enumerate(actions):
            form = {"action": action, "version": version, "key": uuid.uuid4().hex}
            self.post(f"/games/{game}/actions/", "move", **form)


class Winner(Member):
    """Wins one deal after another, without a pause. Every other player begins with the daily."""

    @task
    def win_games(self):
        if self.number % 2:
            self.play(self.start_daily(), PLAN["games"][0][2])
        for variant, deal, actions in random.Random(self.number).choices(PLAN["games"][1:], k=100):
            self.play(self.start_deal(variant, deal), actions)


class MidnightPlayer(Member):
    """Looks at the new day's boards, starts one, and makes a move."""

    @task
    def open_the_daily(self):
        self.play(self.start_daily(), PLAN["games"][0][2][:1])
        if not PLAN["members"] and self.environment.runner.user_count == 1:
            gevent.spawn_later(1, self.environment.runner.quit)
        raise StopUser
