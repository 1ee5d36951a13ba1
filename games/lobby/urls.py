from django.urls import path
from django.views.generic import RedirectView

from games.lobby import views

app_name = "lobby"
urlpatterns = [
    path("", views.home, name="home"),
    path("play/", RedirectView.as_view(url="/")),
    path("rules/", RedirectView.as_view(url="/rules/adelaide/")),
    path("rules/<str:name>/", views.rules, name="rules"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
]
