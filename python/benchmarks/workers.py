"""A renju position on two local workers beside two threads, with mishaps, and a replay of its jobs on more workers.

python workers.py MOVES [threads] [plain] [kill-worker] [kill-client] [replay]

No two runs are alike, so by default the first four ways take turns, and their medians are compared.
"""

import heapq
import multiprocessing
import os
import signal
import statistics
import sys
import tempfile
import threading
import time
from collections import defaultdict
from pathlib import Path

from distributed import Client, LocalCluster

import goren
from goren.cluster import Job

MEGABYTES_A_WORKER = 1024
SECONDS_TO_MISHAP = 5
ROUNDS = 7
# A search is split only as far as its workers need, so the run that is replayed has this many, on the same cores.
WORKERS_TO_REPLAY = 16


def replay(jobs: list[Job], workers: int) -> float:
    """The seconds that the same jobs would take.

    A job waits for the one before it in its part. A part's first waits for its parent's latest, which
    showed that it was needed. The client checks one report at a time.
    """
    followers, latest = defaultdict(list), dict[int | None, int]()
    for number, job in enumerate(jobs):
        followers[latest.get(job.part, latest.get(job.parent))].append(number)
        latest[job.part] = number
    ready, running, now = followers[None], list[tuple[float, int]](), 0.0
    while ready or running:
        while ready and len(running) < workers:
            number = heapq.heappop(ready)
            heapq.heappush(running, (now + jobs[number].seconds, number))
        ended, number = heapq.heappop(running)
        now = max(now, ended) + jobs[number].check_seconds
        for follower in followers[number]:
            heapq.heappush(ready, follower)
    return now


def prove_as_client(board: goren.Board, address: str, book: Path) -> None:
    with Client(address) as client:
        goren.cluster.prove(board, client, book=book)


def on_cluster(board: goren.Board, way: str, jobs: list[Job]) -> tuple[goren.Answer, float]:
    limit, addresses = 2 * MEGABYTES_A_WORKER << 20, {"host": "127.0.0.1", "dashboard_address": None}
    local = LocalCluster(
        n_workers=WORKERS_TO_REPLAY if way == "replay" else 2, threads_per_worker=1, memory_limit=limit, **addresses
    )
    with local, Client(local) as client, tempfile.TemporaryDirectory() as folder:
        book, started = Path(folder, "a.book"), time.perf_counter()
        if way == "kill-worker":
            threading.Timer(SECONDS_TO_MISHAP, os.kill, [min(client.run(os.getpid).values()), signal.SIGKILL]).start()
        if way == "kill-client":
            arguments = board, local.scheduler_address, book
            first = multiprocessing.get_context("spawn").Process(target=prove_as_client, args=arguments)
            first.start()
            first.join(SECONDS_TO_MISHAP)
            first.kill()
        return goren.cluster.prove(board, client, book=book, watch=jobs.append), time.perf_counter() - started


def main(moves: str, *ways: str) -> None:
    board = goren.Board.from_moves(moves, rule="renju")
    times = defaultdict(list)
    for way in ways or ["threads", "plain", "kill-worker", "kill-client"] * ROUNDS + ["replay"]:
        jobs: list[Job] = []
        if way == "threads":
            started = time.perf_counter()
            answer = goren.solve(board, time=None, proof=True, threads=2, memory=2 * MEGABYTES_A_WORKER)
            seconds = time.perf_counter() - started
        else:
            answer, seconds = on_cluster(board, way, jobs)
        times[way].append(seconds)
        print(f"{way}: {answer.result} in {seconds:.1f} s, {answer.proof and answer.proof.verify()!r}", flush=True)
        if way == "replay":
            work, checks = sum(job.seconds for job in jobs), sum(job.check_seconds for job in jobs)
            print(f"  {len(jobs)} jobs in {len({job.part for job in jobs})} parts: {work:.0f} s, checks {checks:.0f} s")
            print("  replayed:", ", ".join(f"{count} workers {replay(jobs, count):.1f} s" for count in [16, 256]))
    print("medians:", ", ".join(f"{way} {statistics.median(runs):.1f} s" for way, runs in times.items()))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
