import pickle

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
