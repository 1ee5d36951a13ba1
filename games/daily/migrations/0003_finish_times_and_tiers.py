from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0002_times_tiers_and_make_ups"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="streak",
            name="streak_current",
        ),
        migrations.RemoveField(
            model_name="streak",
            name="freezes",
        ),
        migrations.RemoveField(
            model_name="streak",
            name="last_won",
        ),
        migrations.RemoveField(
            model_name="streak",
            name="lasts_until",
        ),
        migrations.AddField(
            model_name="attempt",
            name="by_program",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="attempt",
            name="late",
            field=models.BooleanField(
                default=False, help_text="Played the next day, to make its day up."
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="line_digest",
            field=models.BigIntegerField(help_text="Of an assisted game's moves.", null=True),
        ),
        migrations.AddField(
            model_name="board",
            name="win_chance",
            field=models.FloatField(help_text="Empty if graded on release 1.0's scale.", null=True),
        ),
        migrations.AlterField(
            model_name="attempt",
            name="ranked",
            field=models.BooleanField(
                default=False, help_text="Touched, and neither late nor hidden."
            ),
        ),
        migrations.AlterField(
            model_name="board",
            name="closes_at",
            field=models.DateTimeField(help_text="An hour after its day ends."),
        ),
        migrations.AlterField(
            model_name="board",
            name="opens_at",
            field=models.DateTimeField(),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("ranked", True)),
                fields=["board", "sort_key", "id"],
                name="ranking",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("line_digest__isnull", False)),
                fields=["line_digest"],
                name="assisted_lines",
            ),
        ),
        migrations.AddIndex(
            model_name="streak",
            index=models.Index(
                condition=models.Q(("expires_at__isnull", False)),
                fields=["variant", "-length", "player", "expires_at"],
                name="streak_current",
            ),
        ),
        migrations.AddIndex(
            model_name="streak",
            index=models.Index(fields=["expires_at"], name="streak_expiry"),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                fields=("player", "board", "late"), name="one_attempt"
            ),
        ),
    ]
