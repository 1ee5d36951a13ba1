import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.accounts.models
import games.accounts.names


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "That name is taken. Please choose another."},
                        max_length=40,
                        unique=True,
                        validators=[games.accounts.names.validate_name],
                        verbose_name="name",
                    ),
                ),
                (
                    "name_key",
                    games.accounts.models.NameKeyField(editable=False, max_length=200, unique=True),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["email"], name="user_by_email")],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("email__gt", "")),
                        fields=("email",),
                        name="one_account_per_email",
                        violation_error_message="Another account has that email address. If it is yours, reset its password.",
                    )
                ],
            },
            managers=[
                ("objects", games.accounts.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="player",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "last_seen",
                    models.DateField(db_index=True, default=django.utils.timezone.localdate),
                ),
                (
                    "private",
                    models.BooleanField(default=False, help_text="Others cannot open the profile."),
                ),
                ("name_hidden", models.BooleanField(default=False, help_text="Set by staff.")),
                ("tap_to_move", models.BooleanField(default=True)),
                ("send_home", models.BooleanField(default=True)),
                ("auto_finish", models.BooleanField(default=True)),
                ("winnable_only", models.BooleanField(default=True)),
                ("four_colour", models.BooleanField(default=False)),
                ("left_handed", models.BooleanField(default=False)),
                ("hide_clock", models.BooleanField(default=False)),
                ("sound", models.BooleanField(default=False)),
                ("shortcuts", models.BooleanField(default=True)),
                (
                    "theme",
                    models.CharField(
                        choices=[("auto", "Auto"), ("light", "Light"), ("dark", "Dark")],
                        default="auto",
                        max_length=5,
                    ),
                ),
            ],
        ),
    ]
