"""Proofs, in the forms of docs/proofs.md."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from pathlib import Path

from goren import _native
from goren._native import Board
from goren._saving import StrPath, extension, packed
from goren.errors import FormatError, GorenWarning
from goren.keys import VerifyReport


class Verification(VerifyReport):
    """The check of a proof. It is true if the proof holds; otherwise `line` and `reason` say why not."""

    _shown = ("valid", "plies", "reason")

    def __bool__(self) -> bool:
        return self.valid


class Proof:
    """A winning strategy, or the certificate of a draw. It comes from `solve(..., proof=True)` or `read_proofs`."""

    def __init__(self, native: _native.Proof) -> None:
        self._native = native

    @property
    def winner(self) -> str | None:
        """Who is claimed to win: "black" or "white", or None for a draw."""
        return self._native.winner()

    @property
    def board(self) -> Board:
        """Where the strategy starts."""
        return self._native.board()

    def verify(self, board: Board | None = None, *, limit: bool = True) -> Verification:
        """Checks it by the plain rules, with nothing of the search. The result is true if it holds.

        With `board`, a proof of any other position or rule fails. A check that would take a time out of all
        proportion raises PastLimit, unless `limit` is false.
        """
        return Verification(self._native.verify(board, limit))

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Writes it in the form that the name asks for: .gproof, a tree as .sgf, .lib or .db, or else JSON.

        Without `force`, a file of that name is replaced only if nothing that it holds is lost, and else
        FileExistsError is raised. One that has a shorter proof of the same stays, with a warning.
        """
        data, is_whole = self._native.write(extension(path))
        if not is_whole:
            warnings.warn("the tree leaves some side lines out; a .gproof is whole", GorenWarning, stacklevel=2)
        if not _native.save_proof(path, packed(path, data), force):
            warnings.warn(f"{path} has a shorter proof already, and is left as it was", GorenWarning, stacklevel=2)

    def __reduce__(self) -> tuple[Callable[[bytes, Board], Proof], tuple[bytes, Board]]:
        return _unpickled, (self._native.write("gproof")[0], self.board)

    def __repr__(self) -> str:
        return f"<Proof that {self.winner or 'nobody'} wins>"


def _unpickled(data: bytes, board: Board) -> Proof:
    return Proof(_native.Proof.read(data, board)[0])


def read_proofs(path: StrPath) -> list[Proof]:
    """The proofs of a file, compact or JSON. They are not yet verified."""
    try:
        proofs = _native.Proof.read(Path(path).read_bytes(), None)
    except FormatError as error:
        raise FormatError(f"{path}: {error}") from None
    if not proofs:
        raise FormatError(f"{path} holds no proof")
    return [Proof(proof) for proof in proofs]
