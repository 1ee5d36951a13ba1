from django.contrib.sitemaps.views import sitemap
from django.urls import path
from django.views.generic import TemplateView

from games.club.sitemaps import Pages

app_name = "club"

urlpatterns = [
    path("privacy/", TemplateView.as_view(template_name="club/privacy.html"), name="privacy"),
    path(
        "robots.txt",
        TemplateView.as_view(template_name="club/robots.txt", content_type="text/plain"),
    ),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": Pages}}, name="sitemap"),
]
