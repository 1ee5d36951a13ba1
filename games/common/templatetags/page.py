"""What base.html needs to describe a page to searchers and link previews."""

from django import template
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_block_tag
def capture(content: str) -> SafeString:
    """Keeps what a block rendered, already escaped, so that it can be used twice."""
    return mark_safe(content.strip())


@register.filter
def absolute(path: str, request: HttpRequest) -> str:
    return request.build_absolute_uri(path)
