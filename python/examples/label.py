"""Labels every position of some games with what is proved of it, as NumPy arrays.

python label.py GAMES labels.npz
"""

import sys
from collections.abc import Iterator

import numpy as np

import goren

SIZE = 15
NODES = 10_000


def positions(path: str) -> Iterator[goren.Board]:
    """The position before each move."""
    for game in goren.read(path, errors="warn"):
        earlier = []
        while game.size == SIZE and game.moves:
            game.pop()
            earlier.append(game.copy())
        yield from (board for board in reversed(earlier) if not board.is_over())


def proved(boards: list[goren.Board]) -> list[goren.Answer]:
    """For each board a win by threats, or else a proved loss, or else what the search for threats said."""
    # A limit in nodes, unlike one in seconds, gives the same labels on every machine.
    answers = list(goren.solve_many(boards, mode="vct", nodes=NODES, time=None))
    # Only the full search looks for losses.
    unwon = [index for index, answer in enumerate(answers) if answer.result != "win"]
    full = goren.solve_many([boards[index] for index in unwon], nodes=NODES, time=None)
    for index, answer in zip(unwon, full, strict=True):
        if answer.result == "loss":
            answers[index] = answer
    return answers


def main(games: str, output: str) -> None:
    boards = list(positions(games))
    answers = proved(boards)
    first_moves = [board.index(a.moves[0]) if a.moves else -1 for board, a in zip(boards, answers, strict=True)]
    np.savez_compressed(
        output,
        stones=np.array([board.to_array() for board in boards]),
        black_to_move=np.array([board.to_move == "black" for board in boards]),
        # "win" and "loss" are proved. "none" has no win by threats, and no loss was found. "unknown" is no label.
        result=np.array([answer.result for answer in answers]),
        plies=np.array([answer.plies or 0 for answer in answers]),
        move=np.array(first_moves),
    )
    won, lost = (sum(answer.result == result for answer in answers) for result in ("win", "loss"))
    print(f"{len(boards)} positions, {won} of them won by threats and {lost} lost")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
