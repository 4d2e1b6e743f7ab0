"""Opening libraries, as docs/libraries.md describes them."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, SupportsIndex

from goren._native import Board
from goren._saving import StrPath
from goren.errors import GorenWarning
from goren.files import read
from goren.keys import Color
from goren.proof import Proof
from goren.reports import Audit
from goren.search import BookKeywords, _search, _unlimited_if_none

if TYPE_CHECKING:
    from typing_extensions import Unpack


def audit(
    library: StrPath | Board | Iterable[Board],
    *,
    rule: str | None = None,
    winner: Color | None = None,
    start: str | Iterable[str | SupportsIndex] | None = None,
    proof: bool = False,
    **keywords: Unpack[BookKeywords],
) -> Audit:
    """Is the library sound, and what would mend it?

    `library` is a file, or games as `read` gives them. Several are merged as far as they begin alike.

    rule: The rule, in place of the library's own. A .lib names none.
    winner: The side that it claims to win; by default the one with fewer variations.
    start: The moves after which it does; by default those before the tree first branches.
    proof: Hand over `audit.proof`, if there is a whole one.

    It takes `time`, `nodes`, `threads`, `memory` and `book` as `solve` does. The limits hold for each
    position that the library leaves to goren, and the time is 1 second by default.
    """
    if isinstance(library, str | os.PathLike):
        library = read(library, rule=rule)
    games = [library] if isinstance(library, Board) else list(library)
    with _search(_unlimited_if_none(keywords), known=BookKeywords, proof=proof) as search:
        told, annotated, whole, set_ups = search.audit(games, rule, winner, start)
    if set_ups:
        warnings.warn(
            f"variations that set up stones are left out from there on: {set_ups}", GorenWarning, stacklevel=2
        )
    report = Audit(*told)
    report.annotated = annotated
    report.proof = Proof(whole) if whole else None
    return report
