"""For `gunicorn --config python:patience_site.gunicorn_settings`."""

import os

from gunicorn.glogging import Logger

from patience_site import environment as env
from patience_site.settings import LOGGING

wsgi_app = "patience_site.wsgi:application"
bind = env.text("PATIENCE_BIND", "127.0.0.1:8000")
# Plain workers share one queue; threaded ones keep their connections, and load falls unevenly.
# They rely on the proxy to wait for slow clients. The extra one covers waits for Postgres.
workers = env.integer("PATIENCE_WEB_WORKERS", (os.cpu_count() or 2) + 1, least=1, most=256)
preload_app = True
control_socket_disable = True

logconfig_dict = {
    **LOGGING,
    "loggers": {**LOGGING["loggers"], "gunicorn.error": {"level": "INFO", "propagate": True}},
}


class _WithoutAccessLog(Logger):
    """The proxy writes that log. gunicorn would build each line even for a silenced logger."""

    def access(self, *_: object) -> None:
        pass


logger_class = _WithoutAccessLog
