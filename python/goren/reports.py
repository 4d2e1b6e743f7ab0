"""Answers. Their attributes are the keys of the program's JSON, which docs/commands.md describes."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from goren._native import Board
    from goren.proof import Proof

Color = Literal["black", "white"]
Result = Literal["win", "loss", "none", "unknown", "over"]
Makes = Literal["five", "four", "three", "vcf", "quiet"]


@dataclass(frozen=True)
class Outcome:
    """How a game ended, and on which move. `row` holds the winning stones."""

    result: Literal["black", "white", "draw"]
    winner: Color | None
    reason: str
    at: int
    row: list[str]


class Report:
    """A JSON object, which is parsed when it is first looked at. `str` tells it in words."""

    _shown: tuple[str, ...] = ()

    def __init__(self, keys: str | dict[str, Any], text: str = "") -> None:
        self._source = keys
        self._text = text

    @cached_property
    def _keys(self) -> dict[str, Any]:
        return json.loads(self._source) if isinstance(self._source, str) else self._source

    def to_dict(self) -> dict[str, Any]:
        """The keys that the program prints with --json."""
        return dict(self._keys)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._keys == other._keys

    def __str__(self) -> str:
        return self._text or repr(self)

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={self._keys[name]!r}" for name in self._shown if name in self._keys)
        return f"{type(self).__name__}({shown})"


class _Key:
    def __init__(self, absent: Callable[[], object], kind: type[Report] | None) -> None:
        self.absent = absent
        self.kind = kind

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, report: Report | None, owner: type) -> object:
        if report is None:
            return self
        value = report._keys.get(self.name)
        if value is None:
            value = self.absent()
        elif self.kind:
            value = [self.kind(item) for item in value] if isinstance(value, list) else self.kind(value)
        report.__dict__[self.name] = value
        return value


def _key(absent: Callable[[], object] = lambda: None, *, of: type[Report] | None = None) -> Any:
    return _Key(absent, of)


class Step(Report):
    """One move of a main line, and what it makes."""

    _shown = ("move", "color", "makes", "forced", "forbidden")
    move: str = _key()
    color: Color = _key()
    makes: Makes | None = _key()
    forced: bool = _key(bool)
    forbidden: dict[str, str] = _key(dict)


class _Searched(Report):
    rule: str = _key()
    rule_assumed: bool = _key(bool)
    size: int = _key()
    to_move: Color = _key()
    mode: str = _key()
    depth: int | None = _key()
    nodes: int = _key()
    ms: float = _key()


class Answer(_Searched):
    """Who wins, for the side to move. "win", "loss" and "none" are proved; "unknown" says nothing."""

    _shown = ("result", "plies", "moves")
    result: Result = _key()
    plies: int | None = _key()
    shortest: bool = _key()
    ruled_out: int = _key()
    moves: list[str] = _key()
    undecided: list[str] = _key(list)
    line: list[str] = _key()
    steps: list[Step] = _key(list, of=Step)
    pass_draws: bool = _key(bool)
    book: Literal["found", "stored"] | None = _key()
    proof: Proof | None = None


class Worth(Report):
    """What one move is worth to the player who makes it."""

    _shown = ("move", "result", "plies")
    move: str = _key()
    makes: Makes | None = _key()
    result: Result = _key()
    plies: int | None = _key()
    shortest: bool = _key()


class MoveTable(_Searched):
    """What each move is worth."""

    _shown = ("to_move", "wins", "nodes")
    moves: list[Worth] = _key(of=Worth)
    wins: list[str] | None = _key()


class Defence(_Searched):
    """The opponent's threat. Each legal point is in just one of `defences`, `losing` and `unknown`."""

    _shown = ("defences",)
    threat: Answer = _key(of=Answer)
    defences: list[str] = _key()
    losing: list[str] = _key()
    unknown: list[str] = _key()
    winning: list[str] = _key()
    delaying: list[str] = _key()
    pass_draws: bool = _key(bool)


class Mark(Report):
    """A turning point. Unless it is `proved`, it rests on a win that was only not found."""

    _shown = ("kind", "proved", "better")
    kind: str = _key()
    proved: bool = _key()
    better: list[str] = _key(list)
    merit: str = _key()
    threat: list[str] = _key(list)
    again: list[int] = _key(list)
    within: int | None = _key()


class Note(Report):
    """One move of a review."""

    _shown = ("number", "color", "move", "mark")
    number: int = _key()
    color: Color = _key()
    move: str = _key()
    before: Answer = _key(of=Answer)
    forced_win: Color | None = _key()
    mark: Mark | None = _key(of=Mark)


class Review(Report):
    """Where a game was won and lost. `annotated` is the game with its comments, ready to write as SGF."""

    _shown = ("result", "at")
    rule: str = _key()
    size: int = _key()
    moves: list[str] = _key()
    result: Literal["black", "white", "draw", "unfinished"] = _key()
    reason: str | None = _key()
    at: int | None = _key()
    row: list[str] = _key(list)
    notes: list[Note] = _key(of=Note)
    last: Answer | None = _key(of=Answer)
    drawn_from: int | None = _key()
    annotated: Board


class Verification(Report):
    """The check of a proof. It is true if the proof holds; otherwise `line` and `reason` say why not."""

    _shown = ("valid", "plies", "reason")
    valid: bool = _key()
    plies: int | None = _key()
    claim: str = _key()
    winner: Color | None = _key()
    rule: str = _key()
    size: int = _key()
    position: dict[str, Any] = _key()
    after_pass: bool | None = _key()
    line: list[str] | None = _key()
    reason: str | None = _key()

    def __bool__(self) -> bool:
        return self.valid
