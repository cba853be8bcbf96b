"""`{% scripts "play" %}` and `{% styles "play" %}` load a list from `frontend/bundles.py`."""

from collections.abc import Iterator

from django import template
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from frontend.bundles import BLOCKING_SCRIPTS, SCRIPTS, STYLES, Files, joined_script, joined_styles
from games.common.links import is_fingerprinted

register = template.Library()


@register.simple_tag
def scripts(name: str) -> SafeString:
    # Chromium would hold a deferred script back until the styles have come: one more round trip.
    defer = SafeString("" if name in BLOCKING_SCRIPTS else ' defer fetchpriority="high"')
    urls = _urls(joined_script(name), SCRIPTS[name])
    return format_html_join("\n", '<script src="{}"{}></script>', ((url, defer) for url in urls))


@register.simple_tag
def styles(name: str) -> SafeString:
    urls = _urls(joined_styles(name), STYLES[name])
    return format_html_join("\n", '<link rel="stylesheet" href="{}">', ((url,) for url in urls))


def _urls(joined: str, sources: Files) -> Iterator[str]:
    return map(static, (joined,) if is_fingerprinted(joined) else sources)
