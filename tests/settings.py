"""Test settings: a throwaway Postgres when one is installed, else SQLite."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from tests.support.servers import Postgres

SCRATCH_DIR = Path(tempfile.mkdtemp(prefix="patience-tests-"))
SCRATCH_DIR.chmod(0o755)
atexit.register(shutil.rmtree, SCRATCH_DIR, ignore_errors=True)

for _name in list(os.environ):
    _ours = _name.startswith("PATIENCE_") or _name in ("DATABASE_URL", "REDIS_URL")
    if _ours and _name != "PATIENCE_CACHE_DIR":
        del os.environ[_name]
os.environ["PATIENCE_DATA_DIR"] = str(SCRATCH_DIR / "data")
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop running.

TEST_POSTGRES = None
if Postgres.installed() and os.environ.get("TEST_DATABASE") != "sqlite":
    TEST_POSTGRES = Postgres(SCRATCH_DIR / "postgres")
    os.environ["DATABASE_URL"] = TEST_POSTGRES.url("postgres")

from patience_site.settings import *  # noqa: E402, F403
from patience_site.settings import DATABASES, INSTALLED_APPS  # noqa: E402

DATABASES["default"]["CONN_MAX_AGE"] = 0  # The live server makes a thread per connection.
if TEST_POSTGRES is None:
    DATABASES["default"]["TEST"] = {"NAME": str(SCRATCH_DIR / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Or every test client would scan all the static files.
# The live server looks for this very name before it serves static files.
INSTALLED_APPS[INSTALLED_APPS.index("patience_site.storage.UsedStaticFiles")] = (
    "django.contrib.staticfiles"
)
