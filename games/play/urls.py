from django.urls import path

from games.play import views

app_name = "play"
urlpatterns = [
    path("play/<str:variant>/", views.table, name="table"),
    path("play/<str:variant>/new/", views.new_deal, name="new"),
    path("play/<str:variant>/<str:number>/", views.table, name="deal"),
    path("games/<uuid:game_id>/", views.game, name="game"),
    path("games/<uuid:game_id>/board/", views.board, name="board"),
    path("games/<uuid:game_id>/actions/", views.act, name="act"),
    path("games/<uuid:game_id>/hint/", views.hint, name="hint"),
    path("preferences/", views.preferences, name="preferences"),
]
