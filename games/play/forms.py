from django import forms

from games.accounts.models import Player


class PreferencesForm(forms.ModelForm):
    field_order = ["tap_to_move", "show_movable"]

    class Meta:
        model = Player
        # Those two are chosen under New deal.
        fields = [name for name in Player.PREFERENCES if name not in ("winnable_only", "grade")]
        labels = {
            "send_home": "Send cards home",
            "auto_finish": "Auto-finish",
            "four_colour": "Four-colour pack",
            "left_handed": "Left-handed layout",
            "hide_clock": "Hide the clock",
            "shortcuts": "Letter keys",
            "show_movable": "Show movable cards",
        }
        help_texts = {
            "tap_to_move": "Off: tap a card, then its destination.",
            "send_home": "Cards that nothing needs go by themselves.",
            "auto_finish": "When the rest can go straight home, it does.",
            "show_movable": "Marks every card that has a useful move.",
            "shortcuts": "T to turn, U to undo, and so on.",
        }
