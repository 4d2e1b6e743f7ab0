"""One stretch of `goren atlas --campaign --cluster`, which runs this and reads what it has spent."""

import json
import sys

from goren import Board
from goren.cluster import Job, prove


def main(address: str, rule: str, size: str, moves: str, book: str, seconds: str) -> None:
    # Without Dask, the import of goren.cluster has said what to install.
    from distributed import Client

    jobs: list[Job] = []
    board = Board.from_moves(moves.split(), rule=rule, size=int(size))
    with Client(address) as client:
        answer = prove(board, client, book=book, time=float(seconds), watch=jobs.append)
    print(json.dumps({"nodes": answer.nodes, "seconds": sum(job.seconds + job.check_seconds for job in jobs)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
