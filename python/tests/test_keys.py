"""Reads the keys that the manual promises. mypy checks this file, so none is renamed or retyped by accident."""

import pytest

import goren

THREE = "h8a1i8a3j8"


def test_the_keys_of_solve() -> None:
    answer = goren.solve(goren.Board.from_moves(THREE + "a5"), depth=3)
    assert (answer.rule, answer.rule_assumed, answer.size, answer.to_move) == ("freestyle", False, 15, "black")
    assert (answer.mode, answer.depth, answer.pass_draws, answer.book) == ("full", 3, False, None)
    assert (answer.result, answer.plies, answer.shortest, answer.ruled_out) == ("win", 3, True, 2)
    assert (answer.moves, answer.undecided, answer.line[0]) == (["g8"], [], "g8")
    assert answer.nodes > 0 and answer.ms > 0
    step = answer.steps[0]
    assert (step.move, step.color, step.makes, step.forced, step.forbidden) == ("g8", "black", "four", False, {})


def test_the_keys_of_moves() -> None:
    table = goren.moves(goren.Board.from_moves(THREE), only=["f8"], depth=4)
    worth = table.moves[0]
    assert (worth.move, worth.makes, worth.result, worth.plies, worth.shortest) == ("f8", "quiet", "loss", 4, True)
    assert table.wins is None and table.nodes > 0 and table.ms > 0


def test_the_keys_of_defend() -> None:
    defence = goren.defend(goren.Board.from_moves(THREE), depth=3)
    assert (defence.threat.result, defence.defences, len(defence.losing)) == ("win", ["g8", "k8"], 218)
    assert (defence.unknown, defence.winning, defence.delaying, defence.pass_draws) == ([], [], [], False)
    assert defence.nodes > 0 and defence.ms > 0


def test_the_keys_of_review() -> None:
    review = goren.review(goren.Board.from_moves(THREE + "a5k8a7l8"), depth=3, time=0)
    assert (review.result, review.reason, review.at, len(review.row), len(review.moves)) == ("black", "row", 9, 5, 9)
    assert (review.last, review.drawn_from, review.interrupted, review.unsearched) == (None, None, False, 0)
    note = review.notes[5]
    assert (note.number, note.color, note.move, note.forced_win, note.before.result) == (6, "white", "a5", None, "none")
    mark = note.mark
    assert mark and (mark.kind, mark.proved, mark.merit) == ("allowed-win", False, "defends")
    assert (mark.better, len(mark.threat), mark.again, mark.within) == (["g8", "k8"], 3, [], None)


def test_the_keys_of_verify() -> None:
    proof = goren.solve(goren.Board.from_moves(THREE + "a5"), proof=True).proof
    assert proof
    check = proof.verify()
    assert (check.valid, check.plies, check.claim, check.winner) == (True, 3, "win", "black")
    assert (check.rule, check.size, check.line, check.reason) == ("freestyle", 15, None, None)


def test_help_lists_every_keyword_and_another_is_refused() -> None:
    for name in ["mode", "depth", "shortest", "all", "time", "nodes", "book", "threads", "memory"]:
        assert f"\n{name}: " in str(goren.review.__doc__)
    with pytest.raises(TypeError, match="'seconds' is no keyword"):
        goren.solve(goren.Board(), seconds=1)  # type: ignore[call-arg]
