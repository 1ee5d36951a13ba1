from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("records", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="record",
            name="stale",
            field=models.BooleanField(default=False, help_text="A worker is to count it again."),
        ),
        migrations.AddIndex(
            model_name="record",
            index=models.Index(
                condition=models.Q(("stale", True)), fields=["player"], name="stale_records"
            ),
        ),
    ]
