"""Draws the pictures that link previews show: `pytest tests/browser/pictures.py`."""

from django.template import engines

from games.lobby.openings import sample_opening
from solver.rules import VARIANTS, visible
from tests.support.stacks import ROOT

SHARE = """{% load static cards %}<!doctype html><html data-theme="light"><meta charset="utf-8">
<link rel="stylesheet" href="{% static 'site/base.css' %}">
<link rel="stylesheet" href="{% static 'play/cards.css' %}">
<link rel="stylesheet" href="{% static 'play/board.css' %}">
<style>
    body { justify-content: center; align-items: center; background: var(--baize); }
    h1 { margin: 0 0 24px; color: var(--on-felt); font-size: 64px; }
    .picture { width: 820px; padding: 0; background: none; }
    .hand { --w: 200px; margin: 30px 0 50px; }
</style>
{% if position %}<h1>{{ position.variant.name }}</h1>{% picture position %}
{% else %}<h1>Patience you can win.</h1>
<div class="hand">{% card "JC" %}{% card "KS" %}{% card "QH" %}</div>{% endif %}"""


def test_draw_the_share_pictures(new_page):
    page = new_page(viewport={"width": 1200, "height": 630})
    positions = {key: visible(sample_opening(variant)) for key, variant in VARIANTS.items()}
    for name, position in {"site": None, **positions}.items():
        html = engines["django"].from_string(SHARE).render({"position": position})
        page.route(
            "/share", lambda route, _, html=html: route.fulfill(body=html, content_type="text/html")
        )
        page.goto("/share", wait_until="networkidle")
        assert page.locator(".card").count() >= 3
        page.screenshot(path=ROOT / f"games/common/static/site/share/{name}.jpg", quality=62)
