"""Keeps compiled templates between runs, since compiling one takes longer than using it."""

import zlib
from contextlib import suppress
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket
from platformdirs import user_cache_path

from cardlab.files import write_whole


class TemplateCache(jinja2.BytecodeCache):
    """Jinja compiles a template anew if it has changed, or if its entry cannot be read."""

    def __init__(self, options_file: Path) -> None:
        """Compiled templates depend on Jinja's options, which `options_file` sets."""
        name = f"jinja-{jinja2.__version__}-{zlib.crc32(options_file.read_bytes()):x}"
        self._folder = user_cache_path("cardlab", appauthor=False) / name

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):  # A damaged entry can raise any error.
            bucket.bytecode_from_string((self._folder / bucket.key).read_bytes())

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            write_whole(self._folder / bucket.key, bucket.bytecode_to_string())
