from django.urls import include, path, re_path

from games.api.routes import games, variants
from games.api.routes.unknown import unknown_route

app_name = "api"

_V1 = [
    path("games/<id>/actions/", games.GameActions.as_view()),
    path("games/<id>/hint/", games.GameHint.as_view()),
    path("games/<id>/", games.OneGame.as_view()),
    path("games/", games.Games.as_view()),
    path("variants/", variants.Variants.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_V1)),
    re_path("^api/", unknown_route),
]
