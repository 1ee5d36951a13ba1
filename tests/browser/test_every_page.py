"""What site.js does for every page, tried on a page made for the purpose."""

from datetime import UTC, datetime

import pytest
from django.http import HttpResponse
from django.template import engines
from django.urls import include, path
from playwright.sync_api import expect

from games.common.errors import BadInput

pytestmark = pytest.mark.urls(__name__)

PAGE = """{% extends "base.html" %}{% load times %}{% block content %}
    <p id="times">{% local_time moment "weekday" %}</p>
    <button hx-get="/trial/" hx-select="#times" hx-target="#times">Reload</button>
    <form method="post" action="/posted/">{% csrf_token %}<button>Plain</button></form>
    <form hx-post="/posted/">{% csrf_token %}<button>Partial</button></form>
    <button hx-post="/refused/">Refused</button>
    {% include "_copy.html" with id="link" label="A link" value="https://a.example/?b&c" %}
{% endblock %}"""
posts = []


def trial(request):
    context = {"moment": datetime(2026, 1, 6, 0, 30, tzinfo=UTC)}
    return HttpResponse(engines["django"].from_string(PAGE).render(context, request))


def posted(request):
    posts.append(request.method)
    return HttpResponse("Accepted")


def refused(request):
    raise BadInput("Not <b>today</b>.")


urlpatterns = [
    path("trial/", trial),
    path("posted/", posted),
    path("refused/", refused),
    path("", include("patience_site.urls")),
]


@pytest.fixture
def page(new_page):
    posts.clear()
    page = new_page(timezone_id="America/Los_Angeles", locale="en-US")
    page.goto("/trial/")
    return page


def test_a_time_is_shown_in_the_readers_zone_after_a_swap_too(page):
    expect(page.locator("time")).to_have_text("Monday 4:30 PM")
    page.get_by_text("Reload").click()
    expect(page.locator("#times #times time")).to_have_text("Monday 4:30 PM")


@pytest.mark.parametrize("button", ["Plain", "Partial"])
def test_a_stale_tab_sends_the_current_token(page, live_server, button):
    page.context.add_cookies([{"name": "csrftoken", "value": "n" * 32, "url": live_server.url}])
    page.get_by_text(button).click()
    expect(page.get_by_text("Accepted")).to_be_visible()


def test_a_double_tap_submits_once(page):
    stopped = page.get_by_text("Plain").evaluate(
        """(button) => {
            const stopped = [];
            addEventListener("submit", (event) => stopped.push(event.defaultPrevented));
            button.click();
            button.click();
            return stopped;
        }"""
    )
    expect(page.get_by_text("Accepted")).to_be_visible()
    assert (stopped, posts) == ([False, True], ["POST"])


def test_a_failed_request_says_so_until_one_succeeds(page):
    alert = page.get_by_role("alert")
    page.get_by_text("Refused").click()
    expect(alert).to_have_text("Not <b>today</b>.")
    page.context.set_offline(True)
    page.get_by_text("Partial").click()
    expect(alert).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    page.get_by_text("Partial").click()
    expect(alert).to_have_count(0)


def test_a_link_is_copied(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("status")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == "https://a.example/?b&c"
