"""The rules in Lean, run as a program, against goren's referee."""

from collections import Counter
from random import Random

import pytest
from programs import FIXTURES, RULES, SHARED, goren, name, points, read, referee


def agree_on_fouls(positions):
    questions = [f"fouls {it['size']} {','.join(it['black'])} {','.join(it['white'])}" for it in positions]
    for position, answer in zip(positions, referee(questions), strict=True):
        assert set(answer.split()) == set(position["forbidden"]), position
    counts = Counter(foul for position in positions for foul in position["forbidden"].values())
    print(len(positions), "positions:", dict(counts))
    assert len(counts) == 3


@pytest.mark.parametrize("path", [FIXTURES / "forbidden.jsonl", SHARED / "corpus/forbidden.jsonl"])
def test_known_fouls(path):
    if not path.is_relative_to(FIXTURES) and not path.exists():
        pytest.skip("the corpus does not lie beside the project")
    agree_on_fouls(read(path))


def test_fouls_on_crowded_boards(scale):
    random, positions = Random(1), []
    for _ in range(100 * scale):
        size = random.randint(7, 15)
        stones = random.sample(points(size), int(size * size * random.uniform(0.2, 0.4)))
        few = len(stones) // 8
        positions.append({"rule": "renju", "size": size, "black": stones[few:], "white": stones[:few]})
    verdicts = goren("judge", records=[it | {"to_move": "black"} for it in positions])
    agree_on_fouls([it | said for it, said in zip(positions, verdicts, strict=True) if "forbidden" in said])


def random_game(rule, random):
    """Half of the games crowd a few lines, since that is where overlines and enclosed fives come from."""
    size = random.choice([5, 5, 6, 7, 9, 15, 26])
    moves = random.sample(points(size), min(size * size, 120))
    if size > 6 and random.random() < 0.5:
        sides = [[], []]
        for _ in range(3):
            across, up = random.choice([(1, 0), (0, 1), (1, 1), (1, -1)])
            column, row, owner = random.randrange(size), random.randrange(size), random.randrange(2)
            length = random.choice([5, 5, 6, 7])
            for step in range(-1, length + 1):
                point = (column + (step - 3) * across, row + (step - 3) * up)
                is_end = step in (-1, length)
                if min(point) >= 0 and max(point) < size and not (is_end and random.random() < 0.2):
                    sides[owner ^ is_end].append(name(*point))
        spare = [move for move in moves if move not in sides[0] + sides[1]]
        sides = [random.sample(side, len(side)) + spare[turn::2] for turn, side in enumerate(sides)]
        moves = list(dict.fromkeys(move for pair in zip(*sides, strict=False) for move in pair))
    for _ in range(random.choice([0, 0, 0, 1, 4])):
        at = random.randrange(len(moves))
        moves.insert(at, random.choice(["pass", "pass", "pass", moves[at // 2]]))
    return {"rule": rule, "size": size, "moves": moves}


@pytest.mark.parametrize("rule", RULES)
def test_random_games(rule, scale):
    random = Random(rule)
    games = [random_game(rule, random) for _ in range(500 * scale)]
    answers = referee(f"game {rule} {game['size']} {' '.join(game['moves'])}" for game in games)
    verdicts = goren("judge", records=games)
    for game, answer, verdict in zip(games, answers, verdicts, strict=True):
        assert answer == (f"{verdict['result']} {verdict['at']}" if "at" in verdict else "open"), game
    reasons = Counter(verdict.get("reason") for verdict in verdicts)
    print(len(games), "games:", dict(reasons))
    fouls = {"overline", "double-four", "double-three"} if rule == "renju" else set()
    assert set(reasons) >= {"row", "occupied", "full-board", "passes"} | fouls
    # The games must be such that a slip into any other rule would show.
    for other in set(RULES) - {rule}:
        others = goren("judge", records=[game | {"rule": other} for game in games])
        assert [it.get("at") for it in others] != [it.get("at") for it in verdicts], other
