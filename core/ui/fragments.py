from django.http import HttpRequest


def is_fragment(request: HttpRequest) -> bool:
    """Whether htmx sent it, and so wants only the part of the page that changes."""
    return bool(getattr(request, "htmx", False))
