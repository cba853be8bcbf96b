"""The practice page, which is the same for everybody, and the files that it needs."""

import hashlib
import re
from functools import cache

from django.conf import settings
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse

from games.common.links import is_fingerprinted
from games.engine.difficulty import MAX_SIDE, MIN_SIDE, in_the_order_offered
from games.lessons import views as lessons
from games.practice.shapes import Kit, PracticeBoot

WORKER = "service-worker.js"


def page() -> str:
    """Drawn without a request, so that no name, preference or token can get into it."""
    boot: PracticeBoot = {
        "presets": [
            {
                "key": key,
                "label": label,
                "rows": rows,
                "cols": cols,
                "mines": mines,
                "min_bbbv": low,
            }
            for key, label, rows, cols, mines, low in in_the_order_offered()
        ],
        "min_side": MIN_SIDE,
        "max_side": MAX_SIDE,
    }
    return render_to_string("practice/practice.html", {"boot": boot, "practice": True})


@cache
def kit() -> Kit:
    address = reverse("practice")
    if not is_fingerprinted(WORKER):
        return {"release": None, "page": address, "lessons": reverse("how-to-play"), "files": []}
    html = page() + lessons.page_for_nobody()
    # A page names its files by their hashes, so it changes whenever one of them does.
    release = hashlib.sha256((html + static(WORKER)).encode()).hexdigest()[:12]
    files = sorted(set(re.findall(rf'"({re.escape(settings.STATIC_URL)}[^"#]+)', html)))
    return {
        "release": release,
        "page": f"{address}?release={release}",
        "lessons": f"{reverse('kept-lessons')}?release={release}",
        "files": [*files, reverse("api-1:get_stock")],
    }
