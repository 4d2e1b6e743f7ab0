"""The code that the README, the manual and the examples show."""

import doctest
import re
import subprocess
import sys

import numpy as np
import pytest

import goren


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_sessions_in_a_page_print_what_it_shows(project, tmp_path, monkeypatch, page):
    (tmp_path / "examples").symlink_to(project / "examples")
    monkeypatch.chdir(tmp_path)
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", (project / page).read_text(), re.DOTALL))
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert failed == 0 and tried > 3


def test_the_packages_own_example():
    assert doctest.testmod(goren)[:2] == (0, 3)


def test_the_stubs_match_the_compiled_module(tmp_path):
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "goren._native"], cwd=tmp_path, check=True)


def test_labelling_gives_a_row_to_each_position(project, tmp_path):
    script, games = project / "python/examples/label.py", project / "examples/game.sgf"
    subprocess.run([sys.executable, script, games, tmp_path / "labels.npz"], check=True)
    data = np.load(tmp_path / "labels.npz")
    assert data["stones"].shape == (58, 15, 15)
    assert (data["result"][0], data["result"][-1], data["plies"][-1]) == ("none", "win", 1)
    assert (data["result"][-2], data["plies"][-2], data["move"][-2]) == ("loss", 2, -1)


def test_the_environment_plays_to_an_end(project):
    done = subprocess.run([sys.executable, project / "python/examples/environment.py"], check=True, capture_output=True)
    assert sum(map(int, re.findall(rb"\d+", done.stdout))) == 100
