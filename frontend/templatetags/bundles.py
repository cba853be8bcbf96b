"""`{% scripts "play" %}` and `{% styles "play" %}` load a list from `frontend/bundles.py`."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from frontend.bundles import BLOCKING_SCRIPTS, SCRIPTS, STYLES

register = template.Library()


@register.simple_tag
def scripts(name: str) -> SafeString:
    defer = "" if name in BLOCKING_SCRIPTS else " defer"
    return format_html_join(
        "\n", '<script src="{}"{}></script>', ((static(path), defer) for path in SCRIPTS[name])
    )


@register.simple_tag
def styles(name: str) -> SafeString:
    return format_html_join(
        "\n", '<link rel="stylesheet" href="{}">', ((static(path),) for path in STYLES[name])
    )
