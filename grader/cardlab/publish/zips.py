"""Zips that come out the same for the same files, on any day."""

import io
import stat
import zipfile
from collections.abc import Container, Mapping


def zip_of(
    files: Mapping[str, str | bytes], executable: Container[str] = (), compress: bool = False
) -> bytes:
    """The zip's bytes. With `compress` they may vary with the machine's version of zlib."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, date_time=(2020, 1, 1, 0, 0, 0))
            entry.create_system = 3  # Unix, so that the mode counts even when built on Windows
            entry.external_attr = (stat.S_IFREG | (0o755 if name in executable else 0o644)) << 16
            entry.compress_type = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
            archive.writestr(entry, content)
    return buffer.getvalue()
