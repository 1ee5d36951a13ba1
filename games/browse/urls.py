from django.urls import path
from django.views.generic import RedirectView

from games.browse import views
from solver.rules import VARIANTS

app_name = "browse"
urlpatterns = [
    path("deals/", RedirectView.as_view(url=f"/deals/{next(iter(VARIANTS))}/", query_string=True)),
    path("deals/<key>/", views.deals, name="deals"),
    path("deals/<key>/random/", views.random_deal, name="random"),
    path("deals/<key>/<text>/", views.deal, name="deal"),
    path("deals/<key>/<text>/verdict/", views.verdict, name="verdict"),
    path("deals/<key>/<text>/solve/", views.solve, name="solve"),
]
