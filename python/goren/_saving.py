"""What a file's name says of its form."""

import gzip
import os
from pathlib import Path

StrPath = str | os.PathLike[str]


def extension(path: StrPath) -> str:
    """In small letters, without its dot, and .gz aside."""
    return Path(os.fspath(path).lower().removesuffix(".gz")).suffix.removeprefix(".")


def packed(path: StrPath, data: bytes) -> bytes:
    """Gzipped, if the name asks for that."""
    return gzip.compress(data) if os.fspath(path).lower().endswith(".gz") else data
