import pytest
from django.contrib.staticfiles import finders
from django.template import engines

from games.club.models import Notice
from solver.rules import VARIANTS

pytestmark = pytest.mark.django_db


def render(rf, blocks, **context):
    page = engines["django"].from_string('{% extends "base.html" %}' + blocks)
    return page.render(context, rf.get("/", headers={"host": "localhost"}))


def test_a_link_preview_repeats_the_title_and_description_as_text(rf):
    blocks = "{% block title %}{{ name }}{% endblock %}{% block description %}Ours{% endblock %}"
    page = render(rf, blocks, name='"Us" & them')
    assert '<meta property="og:title" content="&quot;Us&quot; &amp; them">' in page
    assert '<meta property="og:description" content="Ours">' in page
    assert 'rel="canonical"' not in page


def test_a_canonical_path_becomes_a_whole_address(rf):
    page = render(rf, "{% block canonical %}/rules/yukon/{% endblock %}")
    assert '<link rel="canonical" href="http://localhost/rules/yukon/">' in page


def test_the_frame_is_the_clubs_own(rf, settings):
    assert "Sign up" in render(rf, "")
    settings.SITE_NAME, settings.CONTACT = "Tea & Cards", "host@example.org"
    settings.SIGNUP = "closed"
    Notice.objects.create(text="No <b>play</b> on Sunday")
    page = render(rf, "")
    assert "· Tea &amp; Cards</title>" in page
    assert 'href="mailto:host@example.org"' in page
    assert "No &lt;b&gt;play&lt;/b&gt; on Sunday" in page
    assert "Sign up" not in page


@pytest.mark.parametrize("key", ["site", *VARIANTS])
def test_the_site_and_each_game_have_a_share_picture(rf, key):
    """tests/browser/pictures.py draws them."""
    page = render(rf, "", variant=VARIANTS.get(key))
    assert f'"og:image" content="http://localhost/static/site/share/{key}.jpg"' in page
    assert finders.find(f"site/share/{key}.jpg")
