from zoneinfo import available_timezones

from django import forms

from games.reminders.models import Reminder

_ZONES = sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")


class ReminderForm(forms.Form):
    hour = forms.TypedChoiceField(
        choices=Reminder._meta.get_field("hour").choices or (), coerce=int
    )
    zone = forms.ChoiceField(
        label="Time zone", choices=[(zone, zone.replace("_", " ")) for zone in _ZONES]
    )
