"""The file of proved positions that docs/books.md describes."""

from __future__ import annotations

import json
import os
import warnings
from typing import Any

from goren import _native
from goren._saving import StrPath
from goren.errors import GorenWarning
from goren.proof import Proof


class Book:
    """Proved positions, which a search with `book=` reads and adds to. The file is made on first use.

    Several processes may use one file at once. A book pickles as its path.
    """

    def __init__(self, path: StrPath) -> None:
        self.path = os.path.abspath(path)
        self._native = _native.Book(self.path)

    def summary(self) -> dict[str, Any]:
        """What it holds, with the keys of `goren book --json`."""
        return dict(json.loads(self._native.summary()))

    def add(self, proofs: Proof | Book) -> int:
        """Verifies a proof or another book, takes it in, and returns how many proofs were new."""
        if isinstance(proofs, Book):
            return proofs._native.check(self._native)
        return int(self._native.add(proofs._native))

    def check(self) -> None:
        """Verifies all of it, and raises BookError or InvalidProof at the first fault."""
        self._native.check(None)

    def close(self) -> None:
        """Leaves all that was stored in the one file."""
        if self._native.close():
            cause = "another process keeps the book locked; what was proved since is not stored"
            warnings.warn(f"{self.path}: {cause}", GorenWarning, stacklevel=2)

    def _warn_of_failure(self) -> None:
        if failure := self._native.failure():
            warnings.warn(f"{failure}; nothing more is stored", GorenWarning, stacklevel=4)

    def __enter__(self) -> Book:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type[Book], tuple[str]]:
        return Book, (self.path,)

    def __repr__(self) -> str:
        return f"Book({self.path!r})"
