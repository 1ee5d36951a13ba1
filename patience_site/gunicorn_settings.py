"""For `gunicorn --config python:patience_site.gunicorn_settings`."""

import os

from patience_site import environment as env
from patience_site.settings import LOGGING

wsgi_app = "patience_site.wsgi:application"
bind = env.text("PATIENCE_BIND", "127.0.0.1:8000")
workers = env.integer("PATIENCE_WEB_WORKERS", os.cpu_count() or 2, least=1, most=256)
# A second and third thread keep a core busy while the first waits for Postgres.
worker_class = "gthread"
threads = 3
keepalive = 150  # Longer than the proxy's, so that the proxy never reuses a closing connection.
preload_app = True
control_socket_disable = True

# The proxy writes the access log.
logconfig_dict = {
    **LOGGING,
    "loggers": {
        **LOGGING["loggers"],
        "gunicorn.error": {"level": "INFO", "propagate": True},
        "gunicorn.access": {"level": "WARNING"},
    },
}
