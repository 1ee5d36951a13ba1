from patience_site.middleware import Handler


def health_check(get_response: Handler) -> Handler:
    return get_response
