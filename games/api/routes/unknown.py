from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.urls import resolve
from django.views.decorators.csrf import csrf_exempt

from games.common.errors import NotFound


@csrf_exempt
def unknown_route(request: HttpRequest) -> HttpResponse:
    """Whatever else is under /api/. A route that lacks only its last slash is sent on."""
    if resolve(f"{request.path_info}/").func is not unknown_route:
        whole = request.get_full_path(force_append_slash=True)
        return HttpResponsePermanentRedirect(whole, preserve_request=True)
    raise NotFound("There is no such route. /api/v1/docs/ lists them.", code="unknown_route")
