"""The same questions, put to the program, the server, WebAssembly and Python."""

import json
import os
import re
import subprocess
import urllib.request
from pathlib import Path

import pytest

import goren

QUESTIONS = [json.loads(line) for line in (Path(__file__).parent / "questions.jsonl").read_text().splitlines()]
# The time, and where the question came from or the proof is held.
MAY_DIFFER = {"ms", "source", "proof"}


def position(question):
    return {"rule": question["rule"], "moves": question["moves"].split()}


def body(question):
    return json.dumps(position(question) | question["limits"])


def output(command, text):
    return json.loads(subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout)


@pytest.fixture(scope="module", name="program")
def ask_program(scripts):
    def ask(question):
        flags = [f"--{key}" if value is True else f"--{key}={value}" for key, value in question["limits"].items()]
        command = [scripts / "goren", question["ask"], "--json", "--threads=1", *flags]
        return output(command, json.dumps(position(question)))

    return ask


@pytest.fixture(scope="module")
def server(scripts):
    command = [scripts / "goren", "serve", "--port=0", "--threads=1"]
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        address = re.search(r"http://[\d.:]+/", child.stdout.readline()).group()

        def ask(question):
            with without_proxy.open(f"{address}api/{question['ask']}", body(question).encode()) as lines:
                return json.loads(lines.readlines()[-1])["answer"]

        yield ask
        child.kill()


@pytest.fixture(scope="module")
def webassembly(project):
    if "SITE" not in os.environ:
        pytest.skip("SITE does not name a folder that web/build has written")

    def ask(question):
        return output(["node", project / "web/tests/ask.js", os.environ["SITE"], question["ask"]], body(question))

    return ask


@pytest.fixture(scope="module")
def python():
    def ask(question):
        board = goren.Board.from_moves(question["moves"].split(), rule=question["rule"])
        report = getattr(goren, question["ask"])(board, threads=1, **question["limits"])
        return report.to_dict() | {"index": 0}

    return ask


def steady(value):
    if isinstance(value, list):
        return [steady(item) for item in value]
    if isinstance(value, dict):
        return {key: steady(value[key]) for key in value.keys() - MAY_DIFFER}
    return value


@pytest.fixture(scope="module", params=QUESTIONS, ids=lambda question: f"{question['ask']}-{question['rule']}")
def answered(request, program):
    """A question, with the program's answer."""
    return request.param, steady(program(request.param))


@pytest.mark.parametrize("front", ["server", "webassembly", "python"])
def test_each_front_end_answers_as_the_program_does(request, answered, front):
    question, wanted = answered
    assert steady(request.getfixturevalue(front)(question)) == wanted


@pytest.mark.parametrize("front", ["program", "server", "webassembly", "python"])
@pytest.mark.parametrize("search", ["solve", "moves", "defend", "review"])
def test_each_front_end_obeys_a_time_limit(request, search, front):
    """No search ends this soon, and the limit lies well between the defaults of 0.2 and 10 seconds."""
    question = {"ask": search, "rule": "caro", "moves": "", "limits": {"time": 0.5, "mode": "full"}}
    answer = request.getfixturevalue(front)(question)
    ms = answer["last"]["ms"] if search == "review" else answer["ms"]
    assert 400 < ms < 4000
