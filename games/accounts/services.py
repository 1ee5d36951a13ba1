"""What a member can do to their own account."""

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import IntegrityError, transaction

from games.accounts.models import EMAIL_TAKEN, Player, User
from games.accounts.players import lock_player
from games.common.errors import BadInput


def find_member(name: str) -> Player | None:
    """By name in any letter case. The caller minds `private` and `name_hidden`."""
    user = User.objects.named(name).select_related("player").first()
    return user.player if user else None


def set_private(player: Player, private: bool) -> None:
    player.private = private
    player.save(update_fields=["private"])


def set_email(user: User, email: str) -> None:
    """Replace the account's one address; an empty one removes it."""
    email = User.objects.normalize_email(email)
    try:
        with transaction.atomic():
            User.objects.filter(pk=user.pk).update(email=email)
            # allauth keeps a copy, and would go on sending reset links to it.
            EmailAddress.objects.filter(user=user).delete()
    except IntegrityError:
        raise BadInput(EMAIL_TAKEN, code="email_taken") from None
    user.email = email


@transaction.atomic
def delete_account(user: User) -> None:
    """Everything else about a player hangs on these rows and goes with them."""
    lock_player(user.player.pk)
    about_users = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User))
    about_users.filter(object_id=str(user.pk)).delete()
    user.delete()
