"""Joins each list of `bundles.py` into one small file, when static files are collected."""

import re
from base64 import b64encode
from collections.abc import Iterator
from typing import Any

import rcssmin
import rjsmin
from django.contrib.staticfiles.storage import staticfiles_storage
from pipeline.compressors import CompressorBase
from pipeline.packager import Package, Packager

from config.static import Storage
from frontend.bundles import SCRIPTS, STYLES, joined_script, joined_styles

_PICTURE = re.compile(r'url\("\.\./(img/([\w-]+\.svg))"\)')


class JoiningStorage(Storage):
    recipe = repr((SCRIPTS, STYLES))

    def post_process(
        self, paths: dict[str, Any], dry_run: bool = False, **options: Any
    ) -> Iterator[Any]:
        joined = {} if dry_run else {name: (self, name) for name in self._join()}
        yield from super().post_process(paths | joined, dry_run=dry_run, **options)

    def _join(self) -> Iterator[str]:
        packager = Packager(storage=self)
        for lists, name_of, pack in (
            (SCRIPTS, joined_script, packager.pack_javascripts),
            (STYLES, joined_styles, packager.pack_stylesheets),
        ):
            for name, files in lists.items():
                self.delete(name_of(name))  # Or the new one would be saved under another name.
                yield pack(Package({"source_filenames": files, "output_filename": name_of(name)}))


class Minifier(CompressorBase):
    """Pipeline's own need Node or Java, or predate today's CSS."""

    def compress_js(self, source: str) -> str:
        return str(rjsmin.jsmin(source))

    def compress_css(self, source: str) -> str:
        return _PICTURE.sub(_embedded, rcssmin.cssmin(source))


def _embedded(picture: re.Match[str]) -> str:
    """Each is a few hundred bytes, and would cost a request. Pipeline embeds no SVG."""
    with staticfiles_storage.open(picture[1]) as file:
        data = b64encode(file.read()).decode()
    # The name is for whoever reads the styles in a browser's tools.
    return f'url("data:image/svg+xml;name={picture[2]};base64,{data}")'
