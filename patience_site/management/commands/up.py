import errno
import os
import signal
import socket
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection
from waitress.server import create_server

from games.common.redis_health import ping_error
from patience_site.local_workers import LocalWorkers
from patience_site.wsgi import application

_HOST = "127.0.0.1"


class Command(BaseCommand):
    help = "Migrate, then serve the whole site on this machine with its workers and scheduler."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, **options: Any) -> None:
        listener = _listen(options["port"])
        connection.ensure_connection()
        if error := ping_error():
            raise CommandError(f"Cannot reach Redis at REDIS_URL: {error}")
        call_command("migrate", verbosity=0)
        if settings.PRODUCTION:
            call_command("collectstatic", interactive=False, verbosity=0)
        self._serve(listener)

    def _serve(self, listener: socket.socket) -> None:
        server = create_server(
            application,
            sockets=[listener],
            threads=8,
            connection_limit=500,
            max_request_body_size=10_000_000,
            clear_untrusted_proxy_headers=False,  # PATIENCE_PROXY_COUNT decides what to trust.
            ident="patience",
        )
        workers = LocalWorkers(self._say)
        store = connection.settings_dict["NAME"] if connection.vendor == "sqlite" else "Postgres"
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        try:
            self._say(
                f"Patience is at http://{_HOST}:{listener.getsockname()[1]}/ (Ctrl-C stops it)"
            )
            self._say(f"Data: {store}. Broker: {'Redis' if settings.REDIS_URL else 'embedded'}.")
            workers.start()
            server.run()  # Returns on Ctrl-C, once the requests in hand are answered.
        finally:
            workers.stop()
        self._say("Stopped.")
        # Celery's threads would delay the exit, and hold nothing that needs saving.
        os._exit(0)

    def _say(self, message: str) -> None:
        self.stdout.write(message)
        self.stdout.flush()


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= 65_535:
        raise CommandError(f"--port must be from 0 to 65535, not {port}.", returncode=2)
    try:
        return socket.create_server((_HOST, port), backlog=1024)
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise CommandError(f"Port {port} {cause}. Choose another with --port.") from None
