import os

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These import models, so Django must be set up first.
from config.routing import router  # noqa: E402
from config.server.gateway import Gateway  # noqa: E402
from config.server.streaming import Pages  # noqa: E402
from games.runtime import startup  # noqa: E402
from games.upkeep import monitoring  # noqa: E402

if settings.DATABASE_URL:
    from config.postgresql import ImpatientConnection

    ImpatientConnection.seconds = settings.DATABASE_TIMEOUT

if settings.METRICS_TOKEN:
    monitoring.count_errors()

startup.load()
pages = Pages()
application = Gateway(http=pages, websocket=router)
