"""The proved checker against `goren verify`, on sound proofs and on damaged ones."""

import copy
import gzip
import json
from collections import Counter
from random import Random

import pytest
from programs import FIXTURES, RULES, SHARED, check, goren, lines, name, points, read


def agree(path):
    """Both give the same verdicts, on the same positions and with the same plies. Returns goren's."""
    verdicts, done = goren("verify", path, "--threads", 1), check(path)
    for verdict, line in zip(verdicts, done.stdout.splitlines(), strict=True):
        position = verdict["position"]
        stones = "".join(f" {side}={','.join(position[side])}" for side in ("black", "white") if position[side])
        text = f"Position: {position['rule']} {position['size']}x{position['size']}{stones}"
        text += f" to-move={position['to_move']}"
        if not verdict["valid"]:
            assert line.startswith("Refused: ") and text in line, verdict
            continue
        claim = "neither side can force a win"
        if verdict["claim"] == "win":
            plies = verdict["plies"]
            claim = f"{verdict['winner'].title()} wins within {plies} {'ply' if plies == 1 else 'plies'}"
        assert line == f"Proved: {claim}. {text}{', after a pass' if verdict.get('after_pass') else ''}", verdict
    assert done.returncode == (0 if all(verdict["valid"] for verdict in verdicts) else 1)
    return verdicts


def random_position(rule, random):
    """A small board that may be drawn, or a cluster of stones in which one side is ahead."""
    if random.random() < 0.35:
        size = random.choice([5, 6, 6, 7])
        stones = random.sample(points(size), random.randint(size - 3, 2 * size))
        cut = len(stones) // 2
    else:
        size = random.choice([8, 9, 11, 15, 15, 20])
        left, low = random.randint(0, size - 7), random.randint(0, size - 7)
        cluster = [name(left + column, low + row) for column in range(7) for row in range(7)]
        stones = random.sample(cluster, random.randint(6, 24))
        cut = round(len(stones) * random.uniform(0.35, 0.65))
    to_move = random.choice(["black", "white"])
    return {"rule": rule, "size": size, "black": stones[:cut], "white": stones[cut:], "to_move": to_move}


def damage_position(proof, point, random):
    position = proof["position"]
    side = random.choice(["black", "white"])
    match random.randrange(8):
        case 0:
            position["rule"] = random.choice(RULES)
        case 1:
            position["to_move"] = side
        case 2 if position[side]:
            position[side].remove(random.choice(position[side]))
        case 3:
            position["to_move"] = "white" if position["to_move"] == "black" else "black"
            position["moves"] = ["pass"]
        case _ if point not in position["black"] + position["white"]:
            position[side].append(point)


def damage_win(proof, point, random):
    node, other = random.choice(proof["nodes"]), random.randint(0, len(proof["nodes"]))
    replies = node.setdefault("replies", {})
    match random.randrange(6):
        case 0:
            node["move"] = random.choice([point, point, "pass", None])
        case 1:
            node["otherwise"] = random.choice([other, None])
        case 2:
            replies[random.choice([point, "pass"])] = other
        case 3 if replies:
            replies[random.choice(list(replies))] = other
        case _ if replies:
            del replies[random.choice(list(replies))]


def damage_draw(proof, point, random):
    """Drops an item of some list, or changes a point or a number."""
    if random.random() < 0.1:
        proof["after_pass"] = not proof.get("after_pass")
        return
    [(kind, part)] = random.choice(proof["nodes"]).items()
    is_list = kind == "choice"
    if random.random() < 0.1:
        kind, part, is_list = "defence", proof[random.choice(["black", "white"])], False
    while part:
        at = random.randrange(len(part))
        if is_list and random.random() < 0.4:
            del part[at]
        elif isinstance(part[at], list):
            part, is_list = part[at], not is_list
            continue
        elif isinstance(part[at], str):
            part[at] = point
        else:
            part[at] = random.randrange(8 if kind == "mirror" else len(proof["nodes"]) + 1)
        return


def damaged(proof, random):
    proof = copy.deepcopy(proof)
    point = random.choice(points(proof["position"]["size"]))
    own = damage_draw if proof["format"] == "goren-draw" else damage_win
    (own if proof["nodes"] and random.random() < 0.6 else damage_position)(proof, point, random)
    return proof


@pytest.mark.parametrize("rule", RULES)
def test_sound_and_damaged_proofs(rule, scale, tmp_path):
    random = Random(rule)
    sound, compact, harmed = tmp_path / "sound.jsonl", tmp_path / "sound.gproof", tmp_path / "damaged.jsonl"
    positions = [random_position(rule, random) for _ in range(60 * scale)]
    limits = ["--nodes", 30000, "--threads", 1, "--memory", 16]
    goren("solve", "--proof", sound, "--prove-draws", "--force", *limits, records=positions)
    goren("proof", sound, "-o", compact, "--threads", 1)
    assert all(verdict["valid"] for verdict in agree(sound) + agree(compact))

    proofs = [damaged(proof, random) for proof in read(sound) for _ in range(4)]
    # An added stone may finish a row for each side, and that is no position at all.
    harmed.write_text(lines(proofs))
    readable = [said["index"] for said in goren("verify", harmed, "--threads", 1) if "position" in said]
    harmed.write_text(lines(proofs[index] for index in readable))
    counts = Counter((verdict["claim"], verdict["valid"]) for verdict in agree(harmed))
    print(len(proofs) // 4, "sound proofs in both forms, and damaged ones:", dict(counts))
    assert len(counts) == 4 and min(counts.values()) >= 5


@pytest.mark.parametrize("file", ["proof-v1.json", "proof-v1.gproof", "draw-v1.jsonl", "draw-v1-bytes.gproof"])
def test_stored_proofs(file):
    assert all(verdict["valid"] for verdict in agree(FIXTURES / file))


def test_the_deepest_proofs():
    assert agree(FIXTURES / "deep-sound-proof.json")[0]["valid"]
    assert not agree(FIXTURES / "deep-faulty-proof.json")[0]["valid"]


def test_a_mirror_image_is_skipped_only_if_it_is_one(tmp_path):
    """The example of docs/proofs.md, made symmetric in its answers too, and then harmed on the later side."""
    position = {"rule": "freestyle", "size": 15, "white": ["a3", "o3"], "to_move": "white"}
    position["black"] = ["b3", "c3", "d3", "e4", "e5", "k4", "k5", "l3", "m3", "n3"]
    left, right = ["e2", "e3", "e6", "e7", "f3"], ["k2", "k3", "k6", "k7", "j3"]
    nodes = [{"replies": dict.fromkeys(left, 1) | dict.fromkeys(right, 2), "otherwise": 1}]
    nodes += [{"move": "k3", "replies": {"j3": 3}}, {"move": "e3", "replies": {"f3": 4}}]
    nodes += [{"move": "k6"}, {"move": "e6"}]
    proof = {"format": "goren-proof", "version": 1, "winner": "black", "position": position, "nodes": nodes}
    path = tmp_path / "mirrors.jsonl"
    path.write_text(lines([proof, proof | {"nodes": [*nodes[:4], {"move": "a15"}]}]))
    assert [verdict["valid"] for verdict in agree(path)] == [True, False]


@pytest.mark.parametrize("file", ["false-draw.jsonl", "false-win-after-pass.jsonl"])
def test_false_certificates_are_refused_by_lean(file):
    if not SHARED.exists():
        pytest.skip("the cases do not lie beside the project")
    assert not agree(SHARED / "cases" / file)[0]["valid"]


def test_gzip_is_undone(tmp_path):
    path = tmp_path / "proof.json.gz"
    path.write_bytes(gzip.compress((FIXTURES / "proof-v1.json").read_bytes()))
    assert agree(path)[0]["valid"]
    path.write_bytes(path.read_bytes()[:-6])
    done = check(path)
    assert done.returncode == 1 and "cut off" in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_is_followed(encoding, tmp_path):
    path = tmp_path / "proof.json"
    path.write_text((FIXTURES / "proof-v1.json").read_text(), encoding)
    assert agree(path)[0]["valid"]


def test_what_is_no_proof_is_named(tmp_path):
    compact, proof = (FIXTURES / "proof-v1.gproof").read_bytes(), json.loads((FIXTURES / "proof-v1.json").read_text())
    ended = proof | {"position": proof["position"] | {"moves": ["pass", "pass"]}}
    for content, cause in [
        (b"", "holds no proof"),
        (b"h8 i9", "neither a JSON proof nor a compact one"),
        (b"{h8 i9", "line 1 column 2"),
        (compact[:-9], "proof 1"),
        (compact + compact[:-1] + b"?", "proof 2"),
        (lines([proof | {"version": 2}]).encode(), "version"),
        (lines([proof | {"nodes": []}]).encode(), "no node 0"),
        (lines([ended]).encode(), "two passes"),
    ]:
        (tmp_path / "file").write_bytes(content)
        done = check(tmp_path / "file")
        last = done.stdout.splitlines()[-1]
        assert done.returncode == 1 and last.startswith("Unreadable: ") and cause in last
    for arguments, cause in [([], "Usage"), ([tmp_path], "is a folder"), ([tmp_path / "none"], "no such file")]:
        done = check(*arguments)
        assert done.returncode == 1 and cause in done.stderr
