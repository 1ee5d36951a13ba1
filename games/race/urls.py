from django.urls import path

from games.race import views

app_name = "race"
urlpatterns = [
    path("race/", views.lobby, name="lobby"),
    path("race/rules/", views.rules, name="rules"),
    path("race/new/", views.new, name="new"),
    path("race/<str:race_id>/", views.show, name="table"),
    path("race/<str:race_id>/state/", views.state, name="state"),
    path("race/<str:race_id>/act/", views.act, name="act"),
    path("race/<str:race_id>/join/", views.join, name="join"),
    path("race/<str:race_id>/withdraw/", views.withdraw, name="withdraw"),
    path("race/<str:race_id>/rematch/", views.rematch, name="rematch"),
]
