"""A referee and forced-win solver for gomoku and renju. It says only what it can prove.

>>> import goren
>>> answer = goren.solve(goren.Board.from_moves("h8a1i8a3j8a5"), proof=True)
>>> answer.result, answer.plies, answer.proof.verify().valid
('win', 3, True)
"""

import importlib
from typing import TYPE_CHECKING

from goren._native import SYMMETRIES, Board, Match, __version__
from goren.book import Book
from goren.errors import (
    BookError,
    ClusterError,
    FormatError,
    GorenError,
    GorenWarning,
    IllegalMove,
    InvalidProof,
    PastLimit,
)
from goren.files import dumps, loads, read, write
from goren.keys import BareAnswer, Dual, Estimate, Finding, Mark, Note, Slip, Step, Worth
from goren.libraries import audit
from goren.opinions import Policy, balance, choose, estimate, policy
from goren.outcome import Outcome
from goren.proof import Proof, Verification, read_proofs
from goren.puzzles import attempt, check_puzzle
from goren.reports import Answer, Attempt, Audit, Defence, EvenStart, MoveTable, PuzzleCheck, Review
from goren.search import defend, moves, review, solve, solve_many

__all__ = [
    "Answer",
    "Attempt",
    "Audit",
    "BareAnswer",
    "Board",
    "Book",
    "BookError",
    "ClusterError",
    "Defence",
    "Dual",
    "Estimate",
    "EvenStart",
    "Finding",
    "FormatError",
    "GorenError",
    "GorenWarning",
    "IllegalMove",
    "InvalidProof",
    "Mark",
    "Match",
    "MoveTable",
    "Note",
    "Outcome",
    "PastLimit",
    "Policy",
    "Proof",
    "PuzzleCheck",
    "Review",
    "SYMMETRIES",
    "Slip",
    "Step",
    "Verification",
    "Worth",
    "__version__",
    "attempt",
    "audit",
    "balance",
    "check_puzzle",
    "choose",
    "defend",
    "dumps",
    "estimate",
    "loads",
    "moves",
    "policy",
    "read",
    "read_proofs",
    "review",
    "solve",
    "solve_many",
    "write",
]

if TYPE_CHECKING:
    from goren import cluster as cluster
else:

    def __getattr__(name: str) -> object:
        # Dask is optional, and slow to import.
        if name == "cluster":
            return importlib.import_module("goren.cluster")
        raise AttributeError(f"module 'goren' has no attribute {name!r}")
