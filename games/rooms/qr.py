import io

import segno
from django.http import HttpRequest, HttpResponse

from games.common import links
from games.models import Room


def of_invite(request: HttpRequest, room: Room) -> HttpResponse:
    image = io.BytesIO()
    # Always dark on white: not every camera reads an inverted code.
    segno.make_qr(links.absolute(request, room.invite_path)).save(
        image, kind="svg", light="#fff", omitsize=True
    )
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")
