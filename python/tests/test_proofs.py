import pickle
import sys
from subprocess import PIPE, Popen

import pytest

import goren


@pytest.mark.parametrize("name", ["false-win-after-pass.jsonl", "false-draw.jsonl"])
def test_a_false_certificate_fails_in_every_form(project, tmp_path, name):
    (proof,) = goren.read_proofs(project / "tests/cli/fixtures/losses" / name)
    proof.save(tmp_path / "copy.jsonl")
    for form in [proof, pickle.loads(pickle.dumps(proof)), *goren.read_proofs(tmp_path / "copy.jsonl")]:
        check = form.verify()
        assert not check and check.after_pass and "pass" in check.reason


def test_a_check_names_its_position_and_fails_for_another():
    board = goren.Board.from_moves("h8a1i8a3j8a5")
    proof = goren.solve(board, proof=True).proof
    assert proof.verify(board).position.black == ["h8", "i8", "j8"] and proof.verify(board)
    assert "another position" in proof.verify(goren.Board.from_moves("h8a1i8a3j8a6")).reason
    assert not proof.verify(goren.Board.from_moves("h8a1i8a3j8a5", rule="renju"))


def test_a_check_out_of_all_proportion_is_refused(project):
    (board,) = goren.read(project / "tests/cli/fixtures/costly/spare16.json")
    with pytest.raises(goren.PastLimit, match="16 spare fours"):
        goren.solve(board, proof=True).proof.verify()
    assert goren.solve(goren.Board.from_moves("h8a1i8a3j8a5"), proof=True).proof.verify(limit=False)


def test_a_locked_book_keeps_no_answer_waiting(tmp_path):
    book = goren.Book(tmp_path / "a.book")
    hold = "import sqlite3, sys; book = sqlite3.connect(sys.argv[1]); book.execute('BEGIN IMMEDIATE'); input('held')"
    with Popen([sys.executable, "-c", hold, book.path], stdin=PIPE, stdout=PIPE) as other:
        assert other.stdout.read(4) == b"held"
        assert goren.solve(goren.Board.from_moves("h8a1i8o1i9a15"), book=book).result == "win"
        with pytest.warns(goren.GorenWarning, match="locked"):
            book.close()
        other.communicate(b"\n")
