"""The lobby's pages. Their sockets fill them, so drawing one reads no game."""

from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [
    path("lobby/", TemplateView.as_view(template_name="lobby/games.html"), name="lobby"),
    path("lobby/best/", TemplateView.as_view(template_name="lobby/best.html"), name="best-game"),
]
