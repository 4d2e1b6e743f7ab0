"""The engine, driven by a client that was written for others."""

import pytest
from pygomo import BoardPosition, EngineClient, Move

import goren


@pytest.fixture
def engine(scripts):
    with EngineClient(str(scripts / "pbrain-goren")) as client:
        assert client.start(15)
        client.set_time(turn_time_ms=100)
        yield client


def place(point):
    row, column = divmod(goren.Board().index(point), 15)
    return Move((column, row))


@pytest.mark.parametrize(("number", "rule"), [(0, "freestyle"), (1, "standard"), (4, "renju"), (9, "caro")])
def test_it_beats_a_player_who_does_not_defend(engine, number, rule):
    engine.set_rule(number)
    board, answer = goren.Board(rule), engine.begin()
    for reply in ["a1", "a3", "a5", "o1", "o3", "o5", "a15", "c15", "o15", "m15", "a13", "o13", "c1", "m1"]:
        board.push(answer.move.row * 15 + answer.move.col)
        if board.is_over():
            break
        board.push(reply)
        answer = engine.turn(place(reply))
    assert board.outcome().winner == "black"


def test_it_blocks_takes_back_and_restarts(engine):
    assert 'name="goren"' in engine.about()
    position = BoardPosition()
    for number, point in enumerate(["h8", "g8", "i8", "a1", "j8", "a3", "k8"]):
        position.add_move(place(point), 2 - number % 2)
    assert engine.board(position).move == place("l8")
    assert engine.takeback(place("l8")) and engine.takeback(place("k8"))
    assert engine.turn(place("l8")).move == place("k8")
    assert engine.restart()
    assert engine.turn(place("h8")).move != place("h8")


def test_a_proved_win_is_read_with_its_value_and_line(engine):
    board, position = goren.Board.from_moves("h5a1i5a3j5a15"), BoardPosition()
    for number, point in enumerate(board.moves):
        position.add_move(place(point), 1 + number % 2)
    answer = engine.board(position)
    assert answer.eval.is_winning() and answer.eval.score().steps() == 3
    assert answer.pv[0] == answer.move
    for move in answer.pv:
        board.push(move.row * 15 + move.col)
    assert board.outcome().winner == "black"


def test_the_best_moves_come_with_their_values_and_the_move_last(engine):
    position = BoardPosition()
    for number, point in enumerate(["h8", "i9", "j6", "g9"]):
        position.add_move(place(point), 1 + number % 2)
    engine.board(position, start_thinking=False)
    answer = engine.nbest(3)
    assert [info.multipv for info in answer.all_info[-3:]] == [2, 3, 1]
    assert len({info.pv[0] for info in answer.all_info[-3:]}) == 3 and answer.pv[0] == answer.move
