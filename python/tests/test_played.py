"""What was played."""

import pytest

import goren

GAMES = """\
(;GM[4]RU[renju]PB[Ann]RE[W+R];B[hh];W[hg];B[jf];W[ig])
(;GM[4]RE[0];B[ff];W[hg];B[hh];W[gg])
(;GM[4]RU[standard];B[hh];W[hg];B[jf];W[ig])
(;GM[4];B[hh];W[ig];B[jf])
"""


@pytest.fixture
def games(tmp_path):
    (tmp_path / "games.sgf").write_text(GAMES)
    return tmp_path / "games.sgf"


def test_the_games_that_reach_a_position_are_the_programs(games, program):
    board = goren.Board.from_moves("h8h9j10", rule="renju")
    found = [game.info["index"] for game in goren.read(games, reaching=board)]
    assert found == [0, 1] == [game["index"] for game in program("judge", games, "--reaching", "renju 15x15 h8 h9 j10")]
    assert [game.reaches(board) for game in goren.read(games)] == [True, True, False, False]
    assert next(goren.read(games)).judge()["info"] == {"black": "Ann"}
