"""Keeps a request's speed from depending on the depth of the call stack.

CPython holds frames in 16 kB blocks and returns a block to the system as soon as it empties. A loop
that calls across a block's edge maps and unmaps memory on every call, which made a list page three
times slower. One oversized frame gets a block with room for all the frames that follow it.
"""

from django.http import HttpRequest, HttpResponse

from patience_site.middleware import Handler

# Just over 256 kB, so the block is rounded up to 512 kB. Pages never touched cost nothing.
_FRAME_WORDS = 33_000


def roomy_stack(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        return get_response(request)

    middleware.__code__ = middleware.__code__.replace(co_stacksize=_FRAME_WORDS)
    return middleware
