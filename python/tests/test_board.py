import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest

import goren

DOUBLE_THREE = "f8a1g8a3h9a5h10a7"


def test_a_game_is_played_judged_and_taken_back():
    board = goren.Board.from_moves("h8a1i8a3j8a5k8a7")
    assert board.outcome() is None and board.to_move == "black"
    board.push("l8")
    assert board.outcome() == goren.Outcome("black", "black", "row", 9, ["h8", "i8", "j8", "k8", "l8"])
    assert board.is_over() and board.legal_moves == [] and not board.legal_mask().any()
    assert board.pop() == "l8"
    assert board == goren.Board.from_moves(["h8", "a1", "i8", "a3", "j8", "a5", "k8", "a7"])


@pytest.mark.parametrize(
    ("move", "cause"), [("f8", "f8"), ("h8", "double"), ("p1", "p1"), ("8h", "8h"), (225, "off the board"), (-1, "off")]
)
def test_an_illegal_move_names_its_cause_and_changes_nothing(move, cause):
    board = goren.Board.from_moves(DOUBLE_THREE, rule="renju")
    before = board.copy()
    with pytest.raises(goren.IllegalMove, match=cause):
        board.push(move)
    assert board == before


def test_bad_arguments_are_plain_errors():
    for keywords in [{"rule": "chess"}, {"size": 4}, {"size": 1000}, {"black": ["h8"], "white": ["h8"]}]:
        with pytest.raises(ValueError):
            goren.Board(**keywords)
    with pytest.raises(TypeError):
        goren.Board().push(None)
    with pytest.raises(IndexError):
        goren.Board().pop()
    with pytest.raises(goren.IllegalMove, match="move 2"):
        goren.Board.from_moves(["h8", "h8"])
    with pytest.raises(goren.IllegalMove):
        goren.Board.from_moves("h8h8")


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju", "caro", "caro-overline"])
def test_the_mask_the_array_and_push_agree_in_random_games(rule):
    chance, board = random.Random(1), goren.Board(rule, 7)
    while board.legal_moves:
        mask, accepted = board.legal_mask().ravel(), []
        for index in range(49):
            try:
                board.push(np.int64(index))
            except goren.IllegalMove:
                continue
            accepted.append(index)
            assert board.pop() == board.point(index)
        assert accepted == np.flatnonzero(mask).tolist() == sorted(map(board.index, board.legal_moves))
        again = goren.Board.from_array(board.to_array(), rule)
        assert (again.legal_moves, again.to_move) == (board.legal_moves, board.to_move)
        board.push(chance.choice(accepted))
    assert len(board.moves) >= 9


def test_an_array_lies_as_the_board_is_drawn():
    board = goren.Board.from_moves("a1b5", size=5)
    array = board.to_array()
    assert (array.dtype, array[-1, 0], array[0, 1], np.count_nonzero(array)) == (np.int8, 1, -1, 2)
    assert goren.Board.from_array(np.where(array < 0, 2, array)).stones("white") == ["b5"]
    for bad in [np.zeros(25), np.zeros((5, 6)), np.full((5, 5), 3), np.full((5, 5), np.nan)]:
        with pytest.raises(ValueError):
            goren.Board.from_array(bad)


def test_fouls_are_named():
    board = goren.Board.from_moves(DOUBLE_THREE, rule="renju")
    assert board.forbidden == {"h8": "double-three"} and "h8" not in board.legal_moves
    assert goren.Board.from_moves(DOUBLE_THREE).forbidden == {}


def test_a_board_pickles_with_its_comments_and_draws_itself():
    (board,) = goren.loads("(;GM[4]SZ[9]RU[renju]PB[<A>];B[ee]C[centre](;W[ff])(;W[ef]))")
    for twin in [pickle.loads(pickle.dumps(board)), copy.deepcopy(board), board.copy()]:
        assert (twin, twin.info, goren.dumps(twin)) == (board, board.info, goren.dumps(board))
        twin.pop()
        assert len(board.moves) == 2
    assert ElementTree.fromstring(board._repr_svg_()).tag.endswith("svg")
    assert "X" in str(board) and "e5" in repr(board)


def test_a_key_is_the_same_in_any_order_and_if_symmetric_for_each_image():
    board = goren.Board.from_moves("h8h9j10a2")
    assert board.key() == goren.Board.from_moves("j10a2h8h9").key() == goren.Board.from_array(board.to_array()).key()
    images = [board.transformed(symmetry) for symmetry in goren.SYMMETRIES]
    assert len({image.key() for image in images}) == 8 and len({image.key(symmetric=True) for image in images}) == 1
    others = [("h8h9j10a2 pass",), ("h9h8a2j10",), ("h8h9j10a2", "renju"), ("h8h9j10a2", "freestyle", 16)]
    assert all(goren.Board.from_moves(*other).key(symmetric=True) != board.key(symmetric=True) for other in others)


def test_a_board_is_turned_as_its_array_would_be():
    board = goren.Board.from_moves("h8h9j10a2")
    array = board.to_array()
    assert (board.transformed("rotate-90").to_array() == np.rot90(array, -1)).all()
    assert (board.transformed("flip-up-down").to_array() == np.flipud(array)).all()
    assert board.transformed(4).moves == board.transformed("flip-left-right").moves == ["h8", "h9", "f10", "o2"]
    for bad in ["mirror", 8, -1]:
        with pytest.raises(ValueError, match="symmetry"):
            board.transformed(bad)
