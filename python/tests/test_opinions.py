"""Estimates, policies, moves and even starts."""

import numpy as np
import pytest

import goren

QUIET = "h8i9j6g9"
WON = "h8a1i8a2j8a3k8a4l8"


def test_an_estimate_favours_the_side_that_is_far_ahead():
    ahead = goren.estimate(goren.Board.from_moves("h8a1i9a15"), nodes=5000)
    behind = goren.estimate(goren.Board.from_moves("h8a1i9"), time=0.05)
    assert ahead.win > 0.8 and behind.loss > 0.8 and ahead.win + ahead.draw + ahead.loss == pytest.approx(1)
    assert goren.Board.from_moves(["h8", "a1", "i9", "a15", *ahead.line]).moves[4:] == ahead.line != []
    board = goren.Board.from_moves(QUIET)
    assert goren.estimate(board, nodes=5000, threads=1) == goren.estimate(board, nodes=5000, threads=1)


def test_a_game_that_is_over_has_no_estimate_and_no_move():
    for ask in (goren.estimate, goren.choose):
        for moves in (WON, "h8 pass pass"):
            with pytest.raises(ValueError, match="over"):
                ask(goren.Board.from_moves(moves))


def test_the_answers_have_estimates_scores_and_slips():
    board = goren.Board.from_moves(QUIET, rule="renju")
    answer = goren.solve(board, nodes=5000)
    assert answer.result == "unknown" and isinstance(answer.estimate, goren.Estimate)
    table = goren.moves(board, nodes=60_000)
    best = next(worth for worth in table.moves if worth.move == table.best[0])
    assert best.estimate.line[0] == best.move
    review = goren.review(goren.Board.from_moves("h8i9j6a1", rule="renju"), nodes=10_000)
    assert all(0 < note.score < 1 for note in review.notes)
    assert review.notes[3].slip.lost > 0.1 and "a1" not in review.notes[3].slip.better


@pytest.mark.parametrize("level", range(1, 9))
def test_every_level_blocks_a_four_and_makes_its_five(level):
    assert goren.choose(goren.Board.from_moves("h8g8i8a1j8a3k8"), level, time=0.05) == "l8"
    assert goren.choose(goren.Board.from_moves("h8g8i8a1j8a3k8a5"), level=level, time=0.05) == "l8"


def test_a_low_level_varies_unless_it_has_a_seed():
    board = goren.Board.from_moves(QUIET)
    assert len({goren.choose(board, 1) for _ in range(30)}) > 1
    assert len({goren.choose(board, 1, seed=7, threads=1) for _ in range(10)}) == 1
    for level in (0, 9):
        with pytest.raises(ValueError, match="from 1"):
            goren.choose(board, level)
    with pytest.raises(TypeError, match="no Board"):
        goren.choose("h8")


@pytest.mark.parametrize("procedure", ["soosyrv-8", "swap2"])
def test_it_takes_each_action_of_a_match(procedure):
    match = goren.Match(procedure)
    while len(match.board.moves) < 7:
        match.push(goren.choose(match, nodes=1000))
    assert not match.is_over()


def test_a_policy_covers_the_legal_points_of_each_board():
    moves = [QUIET, "f8a1g8a3h9a5h10a7", "h5g5i5a1j5a3k5", WON, "h8a1i9a15", ""]
    boards = [goren.Board.from_moves(game, rule="renju") for game in moves]
    chances, scores = goren.policy(iter(boards))
    assert (chances.shape, scores.shape, chances.dtype, scores.dtype) == ((6, 15, 15), (6,), np.float32, np.float32)
    assert chances.sum(axis=(1, 2)) == pytest.approx([1, 1, 1, 0, 1, 1], abs=1e-4)
    assert not chances[~np.stack([board.legal_mask() for board in boards])].any()
    assert boards[2].point(chances[2].argmax()) == "l5" and scores[3] == 0 and 0.8 < scores[4] < 1
    assert (goren.policy(boards[:1]).chances[0] == chances[0]).all()


def test_a_policy_takes_one_size_and_a_board_that_is_being_played_on():
    def growing():
        board = goren.Board(size=9)
        for move in ["e5", "f6"]:
            board.push(move)
            yield board

    chances = goren.policy(growing()).chances
    assert chances.shape == (2, 9, 9) and chances[0, 3, 5] > 0 == chances[1, 3, 5]
    assert goren.policy([]).chances.shape == (0, 15, 15)
    with pytest.raises(ValueError, match="one size"):
        goren.policy([goren.Board(), goren.Board(size=9)])


def test_even_starts_are_the_programs(program):
    starts = goren.balance(4, 2, rule="standard", seed=3, nodes=20_000)
    printed = program("balance", "--stones=4", "--count=2", "--rule=standard", "--seed=3", "--nodes=20000")
    assert [start.to_dict() for start in starts] == printed
    assert len({start.board.key(symmetric=True) for start in starts}) == 2
    for bad in [{"stones": 0}, {"stones": 41}, {"count": 0}, {"rule": "go"}]:
        with pytest.raises(ValueError):
            goren.balance(**bad)
