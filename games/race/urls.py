from django.urls import URLPattern

app_name = "race"
urlpatterns: list[URLPattern] = []
