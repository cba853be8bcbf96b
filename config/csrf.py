from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.common import links


def failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Django's own view cannot tell an expired form from a misconfigured proxy."""
    context = {"unknown_origin": links.unknown_origin(request)}
    return render(request, "403_csrf.html", context, status=403)
