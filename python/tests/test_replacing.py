"""Every way of writing a file, against every kind of file that could be there."""

import contextlib
import gzip
import io
import os
import sqlite3
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

import goren

PROJECT = Path(__file__).parents[2]
CASES = PROJECT / "tests/cli/fixtures/losses"
BOARD = goren.Board.from_moves("h8a1i8a3j8a5")
PROOF = goren.solve(BOARD, proof=True).proof
DRAW = goren.solve(goren.Board(size=5), proof=True, prove_draws=True).proof

pytestmark = pytest.mark.filterwarnings("ignore:.*format cannot hold:goren.GorenWarning")


def write_game(path, **keywords):
    goren.write(path, BOARD, **keywords)


WAYS = [(write_game, f"out.{end}") for end in ["sgf", "sgf.gz", "psq", "lib", "jsonl", "moves", "diagram", "svg"]]
WAYS += [(PROOF.save, f"proof.{end}") for end in ["jsonl", "jsonl.gz", "gproof", "sgf", "lib"]]
WAYS += [(DRAW.save, f"draw.{end}") for end in ["jsonl", "gproof"]]
every_way = pytest.mark.parametrize(("write", "name"), WAYS, ids=[name for _, name in WAYS])


def tar(content):
    archive, member = io.BytesIO(), tarfile.TarInfo("proofs.jsonl")
    member.size = len(content)
    with tarfile.open(fileobj=archive, mode="w") as opened:
        opened.addfile(member, io.BytesIO(content))
    return archive.getvalue()


@pytest.fixture(scope="module")
def files_of_value(tmp_path_factory):
    """Each holds something that none of the ways writes."""
    folder = tmp_path_factory.mktemp("own")
    PROOF.save(folder / "proof.jsonl")
    PROOF.save(folder / "proof.sgf")
    proof, tree = (folder / "proof.jsonl").read_bytes(), (folder / "proof.sgf").read_bytes()
    game, line = goren.dumps(BOARD).encode(), goren.dumps(BOARD, "jsonl").encode()
    stored = [
        *(CASES / name for name in ["annotated-proof-tree.sgf", "two-games.sgf", "undecodable.sgf", "with-draw.book"]),
        PROJECT / "tests/cli/fixtures/proofs-v1.jsonl",
        PROJECT / "tests/cli/fixtures/proofs-v1.gproof",
        PROJECT / "crates/records/tests/fixtures/library.lib",
        PROJECT / "crates/solver/tests/fixtures/checkpoint-2.bin",
    ]
    return {path.name: path.read_bytes() for path in stored} | {
        "a letter": b"Dear Ann, the format is called goren-proof.\n",
        "text after much space": b" " * 70_000 + b"my notes",
        "bytes": bytes(range(256)),
        "an archive": tar(proof),
        "a packed archive": gzip.compress(tar(proof)),
        "the proof and a note": proof + b"Checked by Ann.\n",
        "the proof with a note in it": proof.replace(b"{", b'{"by":"Ann",', 1),
        "the tree with a comment": tree.replace(b";B[hh]", b";B[hh]C[Mine.]", 1),
        "the game with a comment": game.replace(b";B[hh]", b";B[hh]C[Mine.]"),
        "the game with a mark": game.replace(b";B[hh]", b";B[hh]TR[hh]"),
        "the game with a name": game.replace(b"SZ[15]", b"SZ[15]PB[Ann]"),
        "the game and one more move": game.replace(b")", b";B[oo])"),
        "the game twice": game * 2,
        "the game and a bad one": game + b"(;B[zz])",
        "the game after a letter": b"Dear Ann, look at this.\n" + game,
        "the game and a letter": game + b"Yours, Bob\n",
        "the game with a key that is not read": line.replace(b"{", b'{"tags":["mine"],', 1),
    }


@every_way
def test_nothing_of_value_is_replaced_without_force(tmp_path, files_of_value, write, name):
    path = tmp_path / name
    for kind, content in files_of_value.items():
        path.write_bytes(content)
        with contextlib.suppress(FileExistsError):
            write(path)
            pytest.fail(f"{kind} was replaced")
        assert path.read_bytes() == content and list(tmp_path.iterdir()) == [path], kind
        write(path, force=True)
        assert path.read_bytes() != content, kind


@every_way
def test_an_empty_file_and_the_same_output_give_way_unless_they_are_read_only(tmp_path, write, name):
    path = tmp_path / name
    path.touch()
    write(path)
    assert path.stat().st_size > 0
    write(path)
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"read-only.*force=True"):
        write(path)
    write(path, force=True)


@every_way
def test_a_link_a_folder_and_a_missing_folder(tmp_path, write, name):
    notes = tmp_path / "notes"
    notes.write_text("mine")
    (tmp_path / name).symlink_to(notes)
    with pytest.raises(FileExistsError, match="force=True"):
        write(tmp_path / name)
    assert notes.read_text() == "mine"
    (tmp_path / "folder" / name).mkdir(parents=True)
    with pytest.raises(IsADirectoryError):
        write(tmp_path / "folder" / name, force=True)
    with pytest.raises(FileNotFoundError):
        write(tmp_path / "missing" / name)


def test_the_log_of_a_book_is_not_written_even_by_force(tmp_path):
    with goren.Book(tmp_path / "w.book"), pytest.raises(FileExistsError, match="the book beside it"):
        PROOF.save(tmp_path / "w.book-wal", force=True)


def test_games_that_have_only_gained_are_written_back(tmp_path):
    path = tmp_path / "games.sgf"
    path.write_bytes((CASES / "two-games.sgf").read_bytes())
    first, second = goren.read(path)
    first.push("k8")
    first.info["event"] = "Club night"
    second.pop()
    goren.write(path, [second, BOARD, first])
    assert [len(game.moves) for game in goren.read(path)] == [5, 6, 7]


def test_text_that_could_not_be_decoded_is_not_written_back_even_by_force(tmp_path):
    path, content = tmp_path / "game.sgf", (CASES / "undecodable.sgf").read_bytes()
    path.write_bytes(content)
    for force in (False, True):
        with pytest.raises(FileExistsError, match=r"could not be decoded.*encoding="):
            goren.write(path, goren.read(path), force=force)
    assert path.read_bytes() == content


def test_no_games_are_no_reason_to_empty_a_file(tmp_path):
    path = tmp_path / "games.sgf"
    path.write_text("(;B[hh])")
    with pytest.warns(goren.GorenWarning, match="no games"):
        goren.write(path, [], force=True)
    assert path.read_text() == "(;B[hh])"


def test_what_is_changed_in_info_is_written(tmp_path):
    (game,) = goren.loads("(;GM[4]SZ[15]PB[Ann]RE[B+R];B[hh])")
    assert "RE[B+R]" in goren.dumps(game)
    changes = {"recorded": "white", "task": "find-foul", "answer": ["h9"], "black": "Cy"}
    game.info.update(changes)
    goren.write(tmp_path / "game.sgf", game)
    (again,) = goren.read(tmp_path / "game.sgf")
    assert again.info.items() >= changes.items()
    del game.info["recorded"]
    assert "RE[" not in goren.dumps(game)
    game.info["recorded"] = "B+"
    with pytest.raises(ValueError, match="recorded"):
        goren.dumps(game)


def test_a_look_at_the_info_of_a_review_drops_no_names():
    (game,) = goren.loads("(;GM[4]SZ[15]PB[Ann]RE[B+];B[hh])")
    annotated = goren.review(game, nodes=100).annotated
    assert annotated.info["black"] == "Ann"
    assert "PB[Ann]RE[B+]" in goren.dumps(annotated)


@pytest.mark.skipif(sys.platform == "darwin", reason="there a lock belongs to the process")
@pytest.mark.parametrize("look", ["select", "copy"])
def test_a_look_at_an_open_book_loses_nothing_that_is_stored_later(tmp_path, scripts, look):
    path = tmp_path / "my.book"
    script = f"""
import goren, os, pathlib, sqlite3, subprocess
book = goren.Book({str(path)!r})
def store(reply):
    assert goren.solve(goren.Board.from_moves(f"h8{{reply}}i8o1i9a15"), book=book).book == "stored"
store("a1")
if {look!r} == "select":
    other = sqlite3.connect(book.path)
    other.execute("SELECT count(*) FROM wins").fetchall()
    other.close()
else:
    for end in ("", "-wal", "-shm"):
        pathlib.Path(book.path + end).read_bytes()
store("a2")
subprocess.run([{os.fspath(scripts / "goren")!r}, "book", book.path], check=True)
store("a3")
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    with goren.Book(path) as book:
        book.check()
        assert book.summary()["positions"] == 3
    assert list(tmp_path.iterdir()) == [path]
    with contextlib.closing(sqlite3.connect(path)) as other:
        assert other.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
