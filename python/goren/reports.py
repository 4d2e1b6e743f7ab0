"""Answers. Their attributes are the keys of the program's JSON, which docs/commands.md describes."""

from goren import keys
from goren._native import Board
from goren.proof import Proof


class Answer(keys.SolveReport):
    """Who wins, for the side to move. "win", "loss" and "none" are proved; "unknown" says nothing."""

    _shown = ("result", "plies", "moves", "atlas", "estimate")
    proof: Proof | None = None


class MoveTable(keys.MovesReport):
    """What each move is worth."""

    _shown = ("to_move", "best", "wins", "nodes")


class Defence(keys.DefendReport):
    """The opponent's threat. Each legal point is in just one of `defences`, `losing` and `unknown`."""

    _shown = ("defences",)


class Review(keys.ReviewReport):
    """Where a game was won and lost. `annotated` is the game with its comments, ready to write as SGF."""

    _shown = ("result", "at")
    annotated: Board


class PuzzleCheck(keys.PuzzleReport):
    """Whether a puzzle is sound and unique. Each is None where a limit left it open."""

    _shown = ("kind", "sound", "length", "unique")


class Attempt(keys.AttemptReport):
    """An answer to a puzzle. It is true if it is proved to meet the task."""

    _shown = ("kind", "meets", "complete", "wrong")

    def __bool__(self) -> bool:
        return self.meets is True


class Audit(keys.AuditReport):
    """Whether a library is sound. `annotated` is the library with its findings and repairs, ready to write."""

    _shown = ("winner", "sound", "plies")
    annotated: Board
    proof: Proof | None = None


class EvenStart(keys.EvenStartReport):
    """Stones from which neither side seems to stand better."""

    _shown = ("rule", "moves")

    @property
    def board(self) -> Board:
        """A new board with these stones."""
        return Board.from_moves(self.moves, self.rule, self.size)
