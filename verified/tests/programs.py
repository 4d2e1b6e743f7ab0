"""Runs the programs that the comparisons hold against each other."""

import json
import os
import subprocess
from pathlib import Path

VERIFIED = Path(__file__).resolve().parent.parent
PROJECT = VERIFIED.parent
FIXTURES = PROJECT / "crates/rules/tests/fixtures"
SHARED = Path(os.environ.get("SHARED", PROJECT.parent / "shared"))
RULES = ["freestyle", "standard", "renju", "caro", "caro-overline"]


def goren(*arguments, records=()):
    """The lines of JSON that goren prints. Its status is no matter, since some proofs are meant to fail."""
    program = os.environ.get("GOREN")
    command = [program] if program else ["cargo", "run", "--quiet", "--locked", "--release", "--"]
    done = subprocess.run(
        [*command, *map(str, arguments), "--json"], input=lines(records), cwd=PROJECT, capture_output=True, text=True
    )
    assert done.stdout, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def referee(questions):
    program = subprocess.check_output([VERIFIED / "build", "referee"], text=True).strip()
    return subprocess.check_output([program], input="".join(f"{it}\n" for it in questions), text=True).splitlines()


def check(*arguments):
    return subprocess.run([VERIFIED / "check", *arguments], capture_output=True, text=True)


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def read(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def name(column, row):
    return f"{chr(ord('a') + column)}{row + 1}"


def points(size):
    return [name(column, row) for column in range(size) for row in range(size)]
