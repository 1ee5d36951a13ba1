"""Services as larger sites have them: a pooler, Redis over TLS, and a second proxy."""

import os
import shutil
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
import requests
import trustme

from tests.support.servers import free_port, is_listening, wait_for
from tests.support.stacks import Embedded, Production, Stack
from tests.support.visitor import Visitor


def test_a_pooler_in_transaction_mode_works(tmp_path, postgres):
    pgbouncer = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    if not pgbouncer:
        pytest.skip("PgBouncer is not installed")
    port, config = free_port(), postgres.folder / "pgbouncer.ini"
    config.write_text(
        f"[databases]\npostgres = host={postgres.folder} user=postgres\n[pgbouncer]\n"
        f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        # Each transaction meets a server connection that remembers nothing.
        "pool_mode = transaction\nserver_reset_query_always = 1\n"
    )
    with Embedded(tmp_path, DATABASE_URL=f"postgres://postgres@127.0.0.1:{port}/postgres") as site:
        site.spawn(
            "pooler", [pgbouncer, *(["-u", "postgres"] if os.geteuid() == 0 else []), config]
        )
        wait_for(lambda: is_listening(port), what="PgBouncer")
        site.run("patience", "migrate")
        site.command = ["patience", "runserver", "--noreload", str(site.port)]
        player = Visitor(site.start())
        player.sign_up("wren")
        game = player.start()
        for action in ("d", "undo") * 5:
            game = player.act(game, action)
        assert player.post("/accounts/password/reset/", data={"email": "wren@example.org"}).ok
        assert len(player.get("/accounts/download/").json()["games"]) == 1
        site.run("patience", "backup", "pooled.backup")


def test_the_broker_and_the_cache_both_check_the_certificate_of_redis(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("Redis is not installed")
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(tmp_path / "pem")
    tls = f"--tls-port {port} --tls-cert-file pem --tls-key-file pem --tls-auth-clients no"
    try_both = (
        "from games.common.redis_health import ping_error; from patience_site.celery import app\n"
        "try: app.connection().connect()\n"
        "except Exception as error: print(error)\n"
        "print(ping_error())"
    )
    with Stack(tmp_path) as site:
        site.spawn("redis", ["redis-server", "--bind", "127.0.0.1", "--port", "0", *tls.split()])
        wait_for(lambda: is_listening(port), what="Redis")
        for address, refusals in (
            (f"localhost:{port}/0", 2),
            (f"127.0.0.1:{port}/0?ssl_ca_certs=ca.pem", 2),
            (f"localhost:{port}/0?ssl_ca_certs=ca.pem", 0),
        ):
            said = site.run(
                "patience", "shell", "-v0", "-c", try_both, REDIS_URL=f"rediss://{address}"
            )
            assert said.stdout.count("CERTIFICATE_VERIFY_FAILED") == refusals, said.stdout
        assert said.stdout == "None\n"


class SaysWhoAsked(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.headers["X-Forwarded-For"].encode())


@pytest.mark.parametrize(
    ("trusted", "seen"), [("", "127.0.0.1"), ("127.0.0.0/8", "203.0.113.9, 127.0.0.1")]
)
def test_caddy_keeps_the_address_that_a_trusted_proxy_saw(tmp_path, trusted, seen):
    with HTTPServer(("127.0.0.1", 0), SaysWhoAsked) as web:
        Thread(target=web.serve_forever, daemon=True).start()
        upstream = f"127.0.0.1:{web.server_port}"
        site = Production(tmp_path, PATIENCE_UPSTREAM=upstream, PATIENCE_TRUSTED_PROXIES=trusted)

        def ask():
            with suppress(OSError):
                headers = {"X-Forwarded-For": "203.0.113.9"}
                return requests.get(site.url, headers=headers, verify=site.verify).text

        site.start("proxy")
        try:
            assert wait_for(ask, what="Caddy") == seen
        finally:
            site.kill("proxy")
            web.shutdown()
