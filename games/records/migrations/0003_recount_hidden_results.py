from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, OuterRef


def mark_stale(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Totals used to count hidden results. A worker counts these records again."""
    hidden = apps.get_model("play", "Game").objects.filter(
        hidden=True, player=OuterRef("player"), variant=OuterRef("variant")
    )
    records = apps.get_model("records", "Record").objects.using(schema_editor.connection.alias)
    records.filter(Exists(hidden)).update(stale=True)


class Migration(migrations.Migration):
    dependencies = [("records", "0002_stale_records")]

    operations = [migrations.RunPython(mark_stale, migrations.RunPython.noop)]
