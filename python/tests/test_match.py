"""Opening procedures."""

import pickle
import random

import pytest

import goren

PROCEDURES = ["rif", "yamaguchi", "soosyrv-8", "taraguchi-10", "swap", "swap2", "pro", "long-pro"]


def test_a_match_follows_soosyrv_with_its_swaps_and_offers():
    match = goren.Match("soosyrv-8")
    assert (match.player, match.legal_actions, match.board.rule) == ("first", ["h8"], "renju")
    for action in ["h8", "h9", "h7", "swap", "h6", "declare=2", "keep", "offer=i8"]:
        match.push(action)
    assert (match.player, match.color_of("second"), match.player_of("white")) == ("second", "black", "first")
    before = match.copy()
    for action, cause in [("offer=g8", "symmetric"), ("swap", "not possible"), ("hello", "not an action")]:
        with pytest.raises(goren.IllegalMove, match=cause):
            match.push(action)
    with pytest.raises(goren.IllegalMove, match="turn"):
        match.push("offer=i9", "first")
    assert match == before
    match.push("offer=i9")
    assert (match.declared, match.offers, match.legal_actions) == (2, ["i8", "i9"], ["pick=i8", "pick=i9"])
    match.push("pick=i9")
    assert match.board.moves == ["h8", "h9", "h7", "h6", "i9"] and match.actions[3] == ("second", "swap")
    match.push("resign", "second")
    assert (match.is_over(), match.player, match.board.outcome().winner) == (True, None, "white")
    assert match.pop() == "resign" and "first player" in str(match)


@pytest.mark.parametrize("procedure", PROCEDURES)
def test_legal_actions_lead_to_an_end_and_the_match_can_be_kept(procedure):
    match, dice = goren.Match(procedure, size=9), random.Random(1)
    while not match.is_over():
        match.push(dice.choice(match.legal_actions))
    assert goren.Match.from_json(match.to_json()) == match == pickle.loads(pickle.dumps(match))


def test_a_bad_procedure_board_or_text_is_named():
    with pytest.raises(ValueError, match="use rif"):
        goren.Match("swap3")
    with pytest.raises(ValueError, match="odd size"):
        goren.Match("rif", size=20)
    with pytest.raises(goren.FormatError):
        goren.Match.from_json("{}")
    with pytest.raises(IndexError):
        goren.Match("swap").pop()
