"""Puzzles and libraries, against what the program says of them."""

import pickle

import pytest

import goren

# e8 makes a four and a three.
FOUR_THREE = {"black": ["b8", "c8", "d8", "e9", "e10"], "white": ["a8"], "to_move": "black"}


def without(keys, *names):
    return {name: value for name, value in keys.items() if name not in ("source", "index", "ms", *names)}


@pytest.fixture
def puzzle(project):
    return next(goren.read(project / "examples/puzzle.txt"))


def test_a_puzzle_is_checked_as_the_program_checks_it(puzzle, program):
    check = goren.check_puzzle(puzzle, threads=1)
    assert [without(check.to_dict())] == list(
        map(without, program("puzzle", "check", puzzle.info["source"], "--threads=1"))
    )
    assert (check.kind, check.sound, check.length, check.unique) == ("vct", True, 4, False)
    assert check.duals[0].after == check.solution[:4] and str(check).startswith("Sound, but not unique")


def test_the_task_is_the_keyword_or_else_the_boards(puzzle):
    puzzle.info["task"] = "three-move"
    assert goren.check_puzzle(puzzle).sound is False
    assert goren.check_puzzle(puzzle, kind="vct").sound is True
    assert goren.check_puzzle(goren.Board(**FOUR_THREE), kind="stones-3").stones == 3
    for kind in ["free-play", "mate"]:
        with pytest.raises(ValueError, match=kind):
            goren.check_puzzle(puzzle, kind=kind)
    with pytest.raises(TypeError, match="'mode' is no keyword"):
        goren.check_puzzle(puzzle, mode="vcf")


def test_an_attempt_may_be_the_solution_a_part_of_it_or_a_dual(puzzle):
    check = goren.check_puzzle(puzzle)
    whole = goren.attempt(puzzle, check.solution)
    assert whole and whole.complete and whole.kind == "vct"
    dual = check.duals[0]
    for moves in [check.solution[0], check.solution[:2], [*dual.after, dual.moves[0]], [puzzle.index("i8")]]:
        begun = goren.attempt(puzzle, moves)
        assert begun and not begun.complete
    astray = goren.attempt(puzzle, "i8 g8 a1 a2 i7")
    assert (bool(astray), astray.meets, astray.wrong) == (False, False, ["a1"]) and "a1" in str(astray)
    open_ = goren.attempt(puzzle, check.solution, nodes=1)
    assert not open_ and open_.meets is None


def test_an_attempt_is_held_to_the_task_and_to_every_defence():
    board = goren.Board(**FOUR_THREE)
    assert goren.attempt(board, "e8 f8 e11 e12 e7", kind="vcf").complete
    assert goren.attempt(board, "e8", kind="stones-2").wrong == ["e8"]
    # It makes five only since White looks away.
    assert goren.attempt(board, "f8 o1 e8", kind="vcf").wrong == ["f8"]
    assert goren.attempt(board, "pass").wrong == ["pass"]
    for moves in ["e8 e8", "a8", "e8 o1 f8 o2"]:
        with pytest.raises(goren.IllegalMove, match="cannot be played"):
            goren.attempt(board, moves)
    with pytest.raises(ValueError, match="no moves"):
        goren.attempt(board, [])


def test_a_double_kill_needs_every_point_and_no_other():
    black = ["b8", "c8", "d8", "e10", "h12", "h13", "h14", "g11"]
    board = goren.Board(black=black, white=["a8", "h15"], to_move="black")
    board.info["task"] = "double-kill"
    points = goren.check_puzzle(board).solution
    assert goren.attempt(board, points[::-1]).complete and len(points) > 1
    short = goren.attempt(board, [*points[1:], "a15"])
    assert (short.meets, short.wrong, short.missed) == (False, ["a15"], points[:1])


def test_a_win_that_misses_the_task_has_a_fault():
    board = goren.Board(black=[*FOUR_THREE["black"], "k5", "k6", "l3", "m3"], white=["a8"], to_move="black")
    assert goren.attempt(board, "k3", kind="vct")
    assert goren.attempt(board, "k3", kind="vcf").fault == "no-four"
    assert goren.attempt(board, "e8", kind="vcf").reply == "f8"


def test_points_are_checked_or_else_held_to_the_books_answer():
    board = goren.Board(rule="renju", black=["f8", "g8", "h9", "h10"], white=["a1"], to_move="black")
    board.info.update(task="find-double-three", answer=["h7"])
    check = goren.check_puzzle(board)
    assert (check.solution, check.key_agrees) == (["h8"], False)
    assert goren.attempt(board, "h8").complete and goren.attempt(board, "h7").fault == "no-foul"
    board.info["task"] = "find-points"
    assert goren.check_puzzle(board).unchecked
    assert goren.attempt(board, "h7").complete and not goren.attempt(board, "h8")


def test_a_library_is_audited_as_the_program_audits_it(project, program, tmp_path):
    path = project / "examples/library.sgf"
    audit = goren.audit(path, threads=1, proof=True)
    assert [without(audit.to_dict())] == list(map(without, program("audit", path, "--threads=1")))
    assert [finding.kind for finding in audit.findings] == ["losing", "losing", "illegal"]
    assert str(audit).startswith("Sound once mended") and "g8 wins instead" in str(audit)
    assert audit.proof.verify(goren.Board.from_moves(audit.start, rule="renju"))
    assert pickle.loads(pickle.dumps(audit)) == audit

    goren.write(tmp_path / "mended.sgf", audit.annotated)
    assert "The main line." in (tmp_path / "mended.sgf").read_text()
    assert not any(finding.hole for finding in goren.audit(tmp_path / "mended.sgf").findings)


def test_games_are_merged_into_a_library():
    games = [goren.Board.from_moves("h8a1i8a3j8" + end) for end in ["a5g8", "a7k8"]]
    audit = goren.audit(games, rule="standard", winner="black", start="h8a1i8a3j8a5")
    assert (audit.rule, audit.sound, audit.plies, audit.proof) == ("standard", True, 3, None)
    with pytest.raises(ValueError, match="does not have the position"):
        goren.audit(games, start=["h8", "b2"])
    with pytest.raises(goren.FormatError, match="game 3"):
        goren.audit([*games, goren.Board(size=9)])
    with pytest.raises(ValueError, match="no games"):
        goren.audit([])
