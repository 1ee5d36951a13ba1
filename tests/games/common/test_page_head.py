from django.template import engines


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
