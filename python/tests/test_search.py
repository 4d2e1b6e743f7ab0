import itertools
import pickle
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest

import goren

THREE = "h8a1i8a3j8"
LIMITS = {"nodes": 20_000, "threads": 1}
FLAGS = ["--nodes", "20000", "--threads", "1"]


def steady(keys):
    """Without what differs from run to run, or names the input."""
    if isinstance(keys, list):
        return [steady(item) for item in keys]
    if not isinstance(keys, dict):
        return keys
    return {key: steady(keys[key]) for key in keys.keys() - {"ms", "source", "index", "id", "rule_assumed"}}


def test_solve_and_solve_many_give_the_programs_answers(program, project):
    file = project / "examples/puzzles.jsonl"
    wanted = steady(program("solve", file, *FLAGS))
    assert {answer["result"] for answer in wanted} == {"win", "loss"}
    assert [steady(goren.solve(board, **LIMITS).to_dict()) for board in goren.read(file)] == wanted
    assert [steady(answer.to_dict()) for answer in goren.solve_many(goren.read(file), nodes=20_000)] == wanted


@pytest.mark.parametrize(("name", "moves"), [("moves", THREE), ("defend", THREE), ("review", THREE + "a5k8a7l8")])
def test_every_key_of_the_program_is_an_attribute(program, name, moves):
    report = getattr(goren, name)(goren.Board.from_moves(moves), **LIMITS)
    (wanted,) = steady(program(name, moves, *FLAGS))
    assert steady(report.to_dict()) == wanted
    assert [key for key in wanted if not hasattr(report, key)] == []
    assert pickle.loads(pickle.dumps(report)) == report and str(report) != repr(report)


def test_a_proof_is_verified_saved_read_and_pickled(program, tmp_path):
    answer = goren.solve(goren.Board.from_moves("h8a1i8a3i9o1"), mode="vct", time=20, proof=True)
    assert (answer.result, answer.steps[-1].makes, answer.line[0]) == ("win", "five", answer.moves[0])
    for name in ["a.gproof", "a.json", "a.json.gz"]:
        answer.proof.save(tmp_path / name)
        assert program("verify", tmp_path / name)[0]["valid"]
        assert goren.read_proofs(tmp_path / name)[0].verify().plies == answer.plies
    assert pickle.loads(pickle.dumps(answer)).proof.verify()


def test_a_false_proof_is_false_and_no_book_takes_it(tmp_path):
    file = tmp_path / "a.json"
    goren.solve(goren.Board.from_moves(THREE + "a5"), proof=True).proof.save(file)
    file.write_text(file.read_text().replace('"j8"', '"o15"', 1))
    (proof,) = goren.read_proofs(file)
    assert not proof.verify() and proof.verify().reason
    with goren.Book(tmp_path / "a.book") as book, pytest.raises(goren.InvalidProof):
        book.add(proof)


def test_a_book_answers_without_a_search(tmp_path):
    board, path = goren.Board.from_moves("h8i9i7g9j7k7"), tmp_path / "a.book"
    assert goren.solve(board, time=None, book=path).book == "stored"
    with pickle.loads(pickle.dumps(goren.Book(path))) as book:
        answer = goren.solve(board, nodes=0, proof=True, book=book)
        assert answer.book == "found" and answer.proof.verify()
        book.check()
    path.write_text("not a book")
    with pytest.raises(goren.BookError):
        goren.solve(board, book=path)


def test_solve_many_is_lazy_and_copies_a_changing_board():
    def forever():
        board = goren.Board.from_moves(THREE)
        for reply in itertools.cycle(["a5", "g8"]):
            board.push(reply)
            yield board
            board.pop()

    answers = itertools.islice(goren.solve_many(forever(), mode="vcf"), 4)
    assert [answer.result for answer in answers] == ["win", "none"] * 2


@pytest.mark.parametrize("keywords", [{"mode": "fast"}, {"time": -1}, {"time": float("nan")}, {"threads": 0}])
def test_a_bad_limit_is_refused(keywords):
    with pytest.raises(ValueError):
        goren.solve(goren.Board(), **keywords)


def test_a_limit_may_be_numpys_or_infinite():
    answer = goren.solve(goren.Board("caro"), nodes=np.int64(1000), time=float("inf"), threads=1)
    assert (answer.result, answer.nodes) == ("unknown", 1000)


def test_other_threads_run_during_a_search():
    searching = threading.Thread(target=lambda: goren.solve(goren.Board("renju"), time=1, threads=1))
    searching.start()
    turns = 0
    while searching.is_alive():
        searching.join(0.001)
        turns += 1
    assert turns > 20


@pytest.mark.parametrize(
    "call",
    [
        "goren.solve(board, time=None)",
        "list(goren.solve_many([board] * 9, time=None))",
        "goren.moves(board, time=None)",
        "goren.defend(board, mode='full', time=None)",
        "goren.review(board, time=1000)",
    ],
)
def test_ctrl_c_stops_a_search_and_python_goes_on(call):
    script = f"""
import goren, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
board = goren.Board.from_moves("h8i9f6", rule="renju")
threading.Timer(0.3, print, ["searching"], {{"flush": True}}).start()
try:
    {call}
except KeyboardInterrupt:
    print(goren.solve(goren.Board.from_moves("{THREE}a5")).result)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "searching\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == "win\n"
        finally:
            child.kill()


def test_a_draw_has_a_certificate_on_request(tmp_path):
    board = goren.Board(size=6)
    assert goren.solve(board, time=None, proof=True).proof is None
    answer = pickle.loads(pickle.dumps(goren.solve(board, time=None, prove_draws=True)))
    assert (answer.result, answer.proof.winner, answer.proof.verify().claim) == ("none", None, "draw")
    assert goren.Book(tmp_path / "a.book").add(answer.proof) == 1
