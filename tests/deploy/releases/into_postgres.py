"""Fills DATABASE_URL from a kept database, in that release's own schema: into_postgres.py FILE"""

import os
import sqlite3
import sys
from contextlib import closing

import django
from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor


def main(path):
    settings.DATABASES["kept"] = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    django.setup()
    with closing(sqlite3.connect(path)) as kept:
        last = "SELECT app, max(name) FROM django_migrations GROUP BY app"
        state = MigrationExecutor(connection).migrate(kept.execute(last).fetchall())
    models = state.apps.get_models(include_auto_created=True)
    with transaction.atomic(), connection.cursor() as cursor:
        for model in models:
            model.objects.bulk_create(model.objects.using("kept"))
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "patience_site.settings"
    main(sys.argv[1])
