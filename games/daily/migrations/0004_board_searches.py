from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0003_finish_times_and_tiers"),
    ]

    operations = [
        migrations.CreateModel(
            name="Search",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("variant", models.CharField(max_length=20)),
                ("spent", models.FloatField(default=0, help_text="Seconds of processor time.")),
                ("best", models.CharField(blank=True, max_length=20)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("day", "variant"), name="one_search")
                ],
            },
        ),
    ]
