from django.urls import path

from games.reminders import views

app_name = "reminders"
urlpatterns = [
    path("reminders/", views.reminder_settings, name="settings"),
    path("reminders/stop/<token>/", views.stop, name="stop"),
]
