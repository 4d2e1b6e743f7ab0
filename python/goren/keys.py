"""The keywords of a search, and the keys of its answer.

Generated from the Rust types by `UPDATE_EXPECT=1 cargo test -p goren-study --lib types`.
"""

from typing import Literal, TypedDict

from goren._report import Report, key

Mode = Literal["vcf", "vct", "full"]


class Question(TypedDict, total=False):
    """
    all: List every first move that wins; with `shortest`, every one that wins that fast.
    depth: Look this many plies ahead and no further, for the shortest win.
    mode: Which moves the winner may use.
    nodes: The nodes for each position; on one thread the answer is then the same on every machine.
    shortest: Go on until no quicker win exists in this mode; for a loss, find the longest defence.
    time: The seconds for each position; 0 is no limit.
    """

    all: bool
    depth: int | None
    mode: Mode | None
    nodes: int | None
    shortest: bool
    time: float | None


class Limits(TypedDict, total=False):
    """
    nodes: The nodes for each position; on one thread the answer is then the same on every machine.
    time: The seconds for each position; 0 is no limit.
    """

    nodes: int | None
    time: float | None


Point = str

Outcome = Literal["win", "loss", "none", "unknown", "over"]


class AtlasClaim(Report):
    """What the [atlas](crate::Atlas) says of a position. goren has proved and verified that, but not in this run."""

    move: Point | None = key()
    """For a win, its first move."""
    plies: int = key()
    """The length of the longest line of that proof."""
    result: Outcome = key()
    """A win or a loss."""


InBook = Literal["found", "stored"]

Move = str


class Estimate(Report):
    """An opinion of a position that is not proved. The three chances are in thousandths, and add up to 1. None of them is 1."""

    draw: float = key()
    """The chance of a draw."""
    line: list[Move] = key()
    """The moves that seem best for both sides."""
    loss: float = key()
    """The chance of a loss."""
    win: float = key()
    """The chance of a win."""


Rule = Literal["freestyle", "standard", "renju", "caro", "caro-overline"]

Size = int

Color = Literal["black", "white"]

Foul = Literal["overline", "double-four", "double-three"]

Makes = Literal["five", "four", "three", "vcf", "quiet"]


class Step(Report):
    """One move of a line, with what it does."""

    color: Color = key()
    """Who plays it."""
    forbidden: dict[str, Foul] = key(absent=dict)
    """The blocks that Black would need, if each is a foul."""
    forced: bool = key(absent=bool)
    """Whether it is the only move that does not lose at once."""
    makes: Makes | None = key()
    """What it threatens, unless the search for a win by fours was too long to finish."""
    move: Move = key()
    """The move."""


class SolveReport(Report):
    """A problem with its answer. As JSON it has the keys of both."""

    atlas: AtlasClaim | None = key(of=AtlasClaim)
    """In `Mode::Full`, what the atlas says for the side to move, if it holds the position and the search has not proved it in a moment."""
    book: InBook | None = key()
    """What `Options::book` has to do with this win, loss or draw."""
    depth: int | None = key()
    """How many plies ahead the search has looked, if that was limited."""
    estimate: Estimate | None = key(of=Estimate)
    """With `Options::estimate`, the chances of the side to move if the result is unknown."""
    line: list[Move] = key()
    """A main line with stubborn defence, ending in the winning row. Unless the shortest is sought, it lacks the fours by which the defender only delays, and may be shorter than `plies`."""
    mode: Mode = key()
    moves: list[Point] = key()
    """The winning first move, or with `Options::all` all of them, by column and then row."""
    ms: float = key()
    """Wall time in milliseconds."""
    nodes: int = key()
    """The number of positions searched."""
    pass_draws: bool = key(absent=bool)
    """Whether the last move was a pass, so that the side to move can draw by passing too."""
    plies: int | None = key()
    """For a win or loss, the length of the longest line of the proof found."""
    result: Outcome = key()
    """What is known for the side to move."""
    rule: Rule = key()
    rule_assumed: bool = key(absent=bool)
    """Whether nobody named the rule."""
    ruled_out: int = key()
    """Within the mode, nobody wins in this many plies or fewer."""
    shortest: bool = key()
    """Whether `plies` is proved the least."""
    size: Size = key()
    steps: list[Step] = key(of=Step)
    """What each move of the main line makes."""
    to_move: Color = key()
    undecided: list[Point] = key(absent=list)
    """With `Options::all`, the first moves that a limit left undecided."""


class Worth(Report):
    """What one move is worth to the player who makes it."""

    atlas: AtlasClaim | None = key(of=AtlasClaim)
    """What the atlas says for its player, counted from before the move, if it holds the position after it."""
    estimate: Estimate | None = key(of=Estimate)
    """Its player's chances, if the result is unknown and the move was weighed. The line begins with it."""
    makes: Makes | None = key()
    """What it threatens, unless the search for a win by fours was too long to finish."""
    move: Point = key()
    """The move."""
    played: int | None = key()
    """Where games were counted, in how many the move followed the position. The solver counts none."""
    plies: int | None = key()
    """For a win or loss, the length of the proof found, counted from before the move."""
    result: Outcome = key()
    """What is proved of it."""
    scored: float | None = key()
    """Its player's points in those games: 1 for a win, and a half for a draw."""
    shortest: bool = key()
    """Whether `plies` is proved the least."""
    unfinished: int | None = key()
    """How many of those games have no result, on the board or in the file."""


class MovesReport(Report):
    """A problem with its table of moves. As JSON it has the keys of both."""

    atlas: AtlasClaim | None = key(of=AtlasClaim)
    """As in an `Answer`."""
    best: list[Point] = key()
    """The moves worth playing, best first: proved wins, and then by estimate. No two are mirror images."""
    depth: int | None = key()
    """How many plies ahead the search has looked, if that was limited."""
    games: int | None = key()
    """Where games were counted, how many of them reach the position."""
    mode: Mode = key()
    moves: list[Worth] = key(of=Worth)
    """By column and then row. A game that is over has none."""
    ms: float = key()
    """Wall time in milliseconds."""
    nodes: int = key()
    """The number of positions searched."""
    rule: Rule = key()
    rule_assumed: bool = key(absent=bool)
    """Whether nobody named the rule."""
    size: Size = key()
    to_move: Color = key()
    wins: list[Point] | None = key()
    """With `MoveFilter::wins`, those found, by column and then row."""


class BareAnswer(Report):
    """The solver's answer for one position. As JSON it has the keys that the program's `solve` prints."""

    atlas: AtlasClaim | None = key(of=AtlasClaim)
    """In `Mode::Full`, what the atlas says for the side to move, if it holds the position and the search has not proved it in a moment."""
    book: InBook | None = key()
    """What `Options::book` has to do with this win, loss or draw."""
    estimate: Estimate | None = key(of=Estimate)
    """With `Options::estimate`, the chances of the side to move if the result is unknown."""
    line: list[Move] = key()
    """A main line with stubborn defence, ending in the winning row. Unless the shortest is sought, it lacks the fours by which the defender only delays, and may be shorter than `plies`."""
    moves: list[Point] = key()
    """The winning first move, or with `Options::all` all of them, by column and then row."""
    ms: float = key()
    """Wall time in milliseconds."""
    nodes: int = key()
    """The number of positions searched."""
    pass_draws: bool = key(absent=bool)
    """Whether the last move was a pass, so that the side to move can draw by passing too."""
    plies: int | None = key()
    """For a win or loss, the length of the longest line of the proof found."""
    result: Outcome = key()
    """What is known for the side to move."""
    ruled_out: int = key()
    """Within the mode, nobody wins in this many plies or fewer."""
    shortest: bool = key()
    """Whether `plies` is proved the least."""
    undecided: list[Point] = key(absent=list)
    """With `Options::all`, the first moves that a limit left undecided."""


class DefendReport(Report):
    """A problem with its defences. As JSON it has the keys of both."""

    defences: list[Point] = key()
    """The moves that win at once, or after which the opponent is proved to have no win within the mode and depth."""
    delaying: list[Point] = key()
    """The `defences` that are fours and only put the threat off: it stands again after the block."""
    depth: int | None = key()
    """How many plies ahead the search has looked, if that was limited."""
    losing: list[Point] = key()
    """The moves after which the opponent is proved to win."""
    mode: Mode = key()
    ms: float = key()
    """Wall time in milliseconds, in all."""
    nodes: int = key()
    """The number of positions searched, in all."""
    pass_draws: bool = key(absent=bool)
    """Whether the last move was a pass, so that a pass holds against everything, by drawing."""
    rule: Rule = key()
    rule_assumed: bool = key(absent=bool)
    """Whether nobody named the rule."""
    size: Size = key()
    threat: BareAnswer = key(of=BareAnswer)
    """The answer for the opponent after a pass; `Outcome::Over` if that pass ends the game."""
    to_move: Color = key()
    unknown: list[Point] = key()
    """The moves that a limit left undecided."""
    winning: list[Point] = key()
    """The `defences` that were found to win."""


class GameInfo(Report):
    """Who played a game, where and when, as its file says."""

    black: str | None = key()
    """Who had the black stones."""
    date: str | None = key()
    """The date, as written."""
    event: str | None = key()
    """The tournament or league."""
    white: str | None = key()
    """Who had the white stones."""


MarkKind = Literal["allowed-win", "missed-win", "reversed", "hastened-loss"]

Merit = Literal["wins", "defends", "unrefuted", "pass-draws"]


class Mark(Report):
    """A turning point."""

    again: list[int] = key(absent=list)
    """The numbers of the player's next moves that missed a win too. They have no marks of their own."""
    better: list[Point] = key()
    """What to play instead, by column and then row; empty if nothing better was found."""
    kind: MarkKind = key()
    """What the move did."""
    merit: Merit = key()
    """What is known of the `better` moves."""
    proved: bool = key()
    """Whether the move is proved to have changed the result. If not, half of it rests on a win that was only not found: the game may have been lost before a move that allowed a win, and may still be won after one that missed it."""
    threat: list[Move] = key(absent=list)
    """The line by which the opponent would have won after a pass, if the move lets it win and such a line was found."""
    within: int | None = key()
    """For `MarkKind::HastenedLoss`, the plies within which the better moves leave no win."""


class Slip(Report):
    """A move that is estimated to be much worse than another. Nothing of it is proved."""

    better: list[Point] = key()
    """What to play instead, the best first."""
    lost: float = key()
    """By how much its player's expected score falls."""


class Note(Report):
    """What is known about one move."""

    atlas: AtlasClaim | None = key(of=AtlasClaim)
    """What the atlas says for its player before it, as `before` has it too."""
    before: BareAnswer = key(of=BareAnswer)
    """The answer for the position before it."""
    color: Color = key()
    """Who played it."""
    forced_win: Color | None = key()
    """Who is proved to have had a forced win before it, by `before` or by the moves around it."""
    mark: Mark | None = key(of=Mark)
    """Why it is a turning point, if it is one."""
    move: Move = key()
    """The move."""
    number: int = key()
    """The move's number, from 1."""
    score: float | None = key()
    """With `Options::estimate`, Black's expected score before it, from 0 to 1. It is exactly 0, 0.5 or 1 only where that is proved."""
    slip: Slip | None = key(of=Slip)
    """What it seems to give away, if that is much and it has no mark."""


class NamedOpening(Report):
    """One of the 26 openings of renju."""

    code: str = key()
    name: str = key()


class Reached(Report):
    """Where a game has a position."""

    after: int = key()
    """After so many of its moves."""
    symmetry: str = key()
    """What turns the position into the game's, such as `identity` or `rotate-90`."""


Reason = Literal["row", "overline", "double-four", "double-three", "occupied", "full-board", "passes", "resignation"]

GameResult = Literal["black", "white", "draw"]


class ReviewReport(Report):
    """A game with its review. As JSON it has the keys of the judgement and of the review."""

    at: int | None = key()
    """The deciding move's number, from 1; 0 if the set-up position was already decided."""
    black: list[Point] | None = key()
    """Black's set-up stones. This and the next two are absent if Black begins on an empty board."""
    contradicted: bool = key(absent=bool)
    """Present, and true, if the board decides the game otherwise than the file claims."""
    drawn_from: int | None = key()
    """The game was *dead* after this many moves: from there on every position is proved drawn."""
    forbidden: dict[str, Foul] | None = key()
    """In an unfinished game of renju, the points that would be fouls for Black."""
    info: GameInfo | None = key(of=GameInfo)
    """The players, event and date, if the file names any of them."""
    interrupted: bool = key(absent=bool)
    """Whether the review was cancelled."""
    last: BareAnswer | None = key(of=BareAnswer)
    """For an unfinished game, the answer for its last position."""
    moves: list[Move] = key()
    """The whole main line, also what was played after the end."""
    notes: list[Note] = key(of=Note)
    """One for each move, up to the deciding one."""
    opening: NamedOpening | None = key(of=NamedOpening)
    """The one of the 26 that a game of renju begins with. As JSON it has a `code` and a `name`."""
    opening_checked: bool | None = key()
    """After `with_procedure`, whether the record showed anything of it. Set-up stones have no order."""
    opening_fault: str | None = key()
    """The first breach of that procedure, in words. It does not change the result."""
    reached: Reached | None = key(of=Reached)
    """Where the game has a position that was sought in it."""
    reason: Reason | None = key()
    """What ended the game."""
    recorded: GameResult | None = key()
    """The result that the file claims."""
    result: Literal["black", "white", "draw", "unfinished"] = key()
    """`black`, `white`, `draw` or `unfinished`, by the board alone."""
    row: list[Point] = key(absent=list)
    """The stones of the winning row."""
    rule: Rule = key()
    """The rule that was applied."""
    rule_assumed: bool = key(absent=bool)
    """Present, and true, if nobody named the rule."""
    size: Size = key()
    """The board's size."""
    task: str | None = key()
    """For a puzzle, what its book asks for."""
    title: str | None = key()
    """For a puzzle, its title."""
    to_move: Color | None = key()
    """The side to move before `moves`."""
    unsearched: int = key(absent=int)
    """So many notes, from the first on, had not had their whole search by then. They hold only the marks that are proved."""
    white: list[Point] | None = key()
    """White's set-up stones."""


class Position(Report):

    black: list[Point] = key()
    rule: Rule = key()
    size: Size = key()
    to_move: Color = key()
    white: list[Point] = key()


class VerifyReport(Report):
    """What a proof claims, and what its check found."""

    after_pass: bool = key(absent=bool)
    """The claim is about that position straight after a pass, when another would draw."""
    claim: Literal["win", "draw"] = key()
    """What is claimed: `win` or `draw`."""
    line: list[Move] | None = key()
    """The moves that lead to where it fails."""
    plies: int | None = key()
    """The length of its longest line, if it holds and claims a win."""
    position: Position = key(of=Position)
    """The position that the claim is about."""
    reason: str | None = key()
    """Where and why it fails, in words."""
    rule: Rule = key()
    """The rule of its position."""
    size: Size = key()
    """The board's size."""
    valid: bool = key()
    """Whether the proof holds."""
    winner: Color | None = key()
    """Who is claimed to win, unless a draw is claimed."""


class EvenStartReport(Report):
    """A JSON position with its estimate."""

    estimate: Estimate = key(of=Estimate)
    """The chances of the side to move."""
    moves: list[Move] = key()
    """The stones, Black's first."""
    rule: Rule = key()
    """The rule under which it is even."""
    size: Size = key()
    """The board's size."""


class Dual(Report):
    """Other ways to meet the task at one of the attacker's turns on the main line."""

    after: list[Move] = key()
    """The main line up to that turn."""
    moves: list[Point] = key()
    """The other moves, by column and then row."""


class PuzzleReport(Report):
    """A puzzle with what its check found. As JSON it is a position, with the keys that `puzzle check` prints."""

    answer: list[Point] = key(absent=list)
    """The book's own answer to this task."""
    black: list[Point] = key()
    """The black stones."""
    comment: str | None = key()
    """The question in the author's own words."""
    duals: list[Dual] = key(of=Dual)
    """The second ways to meet the task that were found."""
    grade: int | None = key()
    """How hard it is for a person, from 1 to 5, if it is sound and the check was finished."""
    key_agrees: bool | None = key()
    """Whether that is goren's too, if the book has one and the check has settled it."""
    kind: str = key()
    """The task that was checked."""
    labels: dict[str, str] = key(absent=dict)
    """The text on each point that the question names."""
    length: int | None = key()
    """The least in which it can, in the kind's own measure, if that is proved."""
    ms: float = key()
    """Wall time in milliseconds."""
    nodes: int = key()
    """The number of positions searched."""
    rule: Rule = key()
    rule_assumed: bool = key(absent=bool)
    """Whether nobody named the rule."""
    size: Size = key()
    solution: list[Move] = key()
    """The main line, or the points that the task asks for."""
    sound: bool | None = key()
    """Whether the task can be met, unless a limit left that open."""
    stones: int | None = key()
    """For the kind `stones`, how many are allowed."""
    title: str | None = key()
    """The puzzle's name in its book."""
    to_move: Color = key()
    unchecked: bool = key(absent=bool)
    """Whether only the book can say what the answer is."""
    unique: bool | None = key()
    """Whether it is sound and has no dual, unless a limit left that open."""
    white: list[Point] = key()
    """The white stones."""


Fault = Literal["no-four", "no-threat", "too-long", "refuted", "four", "open-three", "other-threat", "other-shape", "no-foul", "other-foul", "threat-stands", "needless-four", "no-counter-four", "not-in-answer"]


class AttemptReport(Report):
    """An answer to a puzzle, with what is proved of it."""

    complete: bool = key()
    """Whether they meet it and leave nothing to play."""
    fault: Fault | None = key()
    """Why the first of `wrong` fails."""
    kind: str = key()
    """The task that it was held to."""
    meets: bool | None = key()
    """Whether the moves meet it, unless a limit left that open. Each of the attacker's must keep a win that the task allows, against every defence. A task that asks for points needs them all."""
    missed: list[Move] = key()
    """The points that are asked for, and were not given."""
    ms: float = key()
    """Wall time in milliseconds."""
    nodes: int = key()
    """The number of positions searched."""
    reply: Move | None = key()
    """The defender's answer to the first of `wrong`, or else to the last move, if one is known."""
    rule: Rule = key()
    rule_assumed: bool = key(absent=bool)
    """Whether nobody named the rule."""
    size: Size = key()
    to_move: Color = key()
    wrong: list[Move] = key()
    """The first of the attacker's moves that fails, or each point that is not one of those asked for."""


FindingKind = Literal["losing", "missing", "open", "illegal"]


class Finding(Report):
    """A fault of a library."""

    better: Point | None = key()
    """A winning move in place of the last, or for a missing defence in answer to it."""
    hole: bool = key()
    """Whether it is a hole in the claim. Otherwise it lies in a side line, which begins with a move that is not proved to win, beside one that is."""
    kind: FindingKind = key()
    """What is wrong."""
    line: list[Move] = key()
    """The moves from the library's root."""
    remains: bool = key()
    """Whether it is a hole that nothing mends, here or earlier in the line."""


class AuditReport(Report):
    """A library with its audit. As JSON it has the keys that the program's `audit` prints."""

    filled: int = key()
    """The defences that the library lacks and a cheap search refuted. They are no findings."""
    findings: list[Finding] = key(of=Finding)
    """The gravest first: those that remain, then the other holes, then the side lines."""
    leaves: int = key()
    """Those of them at which it has no move."""
    ms: float = key()
    """Wall time in milliseconds, in all."""
    nodes: int = key()
    """The number of positions searched, in all."""
    plies: int | None = key()
    """If it is sound, the length of the proof's longest line."""
    positions: int = key()
    """The library's positions from the start on. Transpositions and mirror images count as one."""
    rule: Rule = key()
    rule_assumed: bool = key(absent=bool)
    size: Size = key()
    sound: bool | None = key()
    """Whether the library, with what was added, is a whole proof. False if the start is refuted."""
    start: list[Move] = key()
    """The game up to the position that is claimed to be won. As JSON it is its moves."""
    unfinished: int = key()
    """The positions that had not had their full search when the audit was stopped."""
    winner: Color = key()
    """The side that the library was taken to win for."""
