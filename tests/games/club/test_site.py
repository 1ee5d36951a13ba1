"""What a host can make of the site, and what searchers are told."""

import re
from datetime import timedelta

import pytest
from django.template import Context, Template
from django.utils import timezone

from games.club.models import Notice

pytestmark = pytest.mark.django_db


def test_the_newest_notice_shows_until_it_ends(rf):
    template = Template("{% load club %}{% club as club %}{{ club.notice }}")
    Notice.objects.create(text="Old news")
    Notice.objects.create(text="Tea <at> four")
    Notice.objects.create(text="Over", until=timezone.now() - timedelta(minutes=1))
    assert template.render(Context({"request": rf.get("/")})) == "Tea &lt;at&gt; four"
    assert template.render(Context()) == ""


def test_the_sitemap_lists_the_offered_games_and_robots_may_read_them(client, settings):
    settings.GAMES = ["outback"]
    listed = re.findall(r"<loc>http://testserver(.*?)</loc>", client.get("/sitemap.xml").text)
    assert listed == ["/", "/rules/outback/", "/learn/outback/"]
    robots = client.get("/robots.txt")
    assert robots["Content-Type"] == "text/plain"
    assert "Sitemap: http://testserver/sitemap.xml" in robots.text
    assert not re.search(r"Disallow: /(rules|learn|$)", robots.text, re.MULTILINE)


def test_the_privacy_page_names_the_contact(client, settings):
    settings.CONTACT = "host@example.org"
    assert 'href="mailto:host@example.org"' in client.get("/privacy/").text
