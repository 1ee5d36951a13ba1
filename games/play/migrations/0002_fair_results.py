import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0001_initial")]

    operations = [
        migrations.RenameModel("SeenSolution", "Assistance"),
        migrations.AddField(
            "assistance", "saw_solution", models.BooleanField(default=True), preserve_default=False
        ),
        migrations.AlterField("assistance", "saw_solution", models.BooleanField(default=False)),
        migrations.AddField(
            "assistance", "since", models.DateTimeField(default=django.utils.timezone.now)
        ),
        migrations.AlterField(
            "analysis",
            "seconds",
            models.FloatField(default=0, help_text="The processor time allowed."),
        ),
        migrations.AddField(
            "game",
            "acted_at",
            models.DateTimeField(
                default=django.utils.timezone.now, help_text="Or came back to the table."
            ),
        ),
        migrations.AddField(
            "game",
            "by_program",
            models.BooleanField(default=False, help_text="Played by token, or too fast."),
        ),
        migrations.AddField(
            "game",
            "first_try",
            models.BooleanField(default=True, help_text="No earlier game of this deal."),
        ),
        migrations.AddField("game", "restarts", models.PositiveIntegerField(default=0)),
        migrations.AddField("game", "undos", models.PositiveIntegerField(default=0)),
        migrations.AddField(
            "game",
            "twins",
            models.BigIntegerField(default=0, help_text="Tells the two copies of each card apart."),
        ),
        migrations.AddField("step", "twins", models.BigIntegerField(default=0)),
        migrations.CreateModel(
            "PackedLog",
            [
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="packed_log",
                        serialize=False,
                        to="play.game",
                    ),
                ),
                ("data", models.BinaryField()),
            ],
        ),
    ]
