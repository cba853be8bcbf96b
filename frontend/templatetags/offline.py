"""`{% release %}` tells a page whether what its browser keeps for practice is up to date."""

from django import template

from games.practice import shell

register = template.Library()


@register.simple_tag
def release() -> str:
    return shell.kit()["release"] or ""
