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


def test_the_moves_are_counted_as_the_program_counts_them(games, program):
    board = goren.Board.from_moves("h8h9j10", rule="renju")
    with pytest.warns(goren.GorenWarning, match="left out 1 game"):
        table = goren.moves(board, games=games, depth=2)
    assert table.games == 2
    assert [(worth.move, worth.played, worth.scored) for worth in table.moves if worth.played] == [("i9", 2, 1.5)]
    printed = program("moves", "h8h9j10", "--rule=renju", "--games", games, "--depth=2")
    assert table.to_dict()["moves"] == printed[0]["moves"]


def test_games_may_be_boards_and_files_and_a_bad_file_raises(tmp_path):
    (tmp_path / "small.txt").write_text("e5e6\n")
    board, won = goren.Board.from_moves("e5", size=9), goren.Board.from_moves("e5d5", size=9)
    won.info["recorded"] = "white"
    worth = goren.moves(board, only=["f5"], games=[tmp_path / "small.txt", won], depth=2).moves[0]
    assert (worth.played, worth.scored, worth.unfinished) == (2, 1, 1)
    assert goren.moves(board, only=["f5"], depth=2).moves[0].played is None
    (tmp_path / "empty").mkdir()
    with pytest.raises(goren.FormatError, match="no games"):
        goren.moves(board, games=tmp_path / "empty")
    with pytest.raises(FileNotFoundError):
        goren.moves(board, games="nowhere.sgf")
