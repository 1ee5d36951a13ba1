from django.urls import path

from games.learn import views

app_name = "learn"
urlpatterns = [
    path("learn/<str:name>/", views.lesson, name="lesson"),
    path("learn/<str:name>/actions/", views.act, name="act"),
    path("learn/<str:name>/brief/", views.brief, name="brief"),
]
