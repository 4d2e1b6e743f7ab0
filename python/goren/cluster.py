"""One proof, or a data set, on a Dask cluster. Every worker needs the same version of goren."""

from __future__ import annotations

import itertools
import json
import math
import threading
import time as clock
import warnings
import weakref
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

try:
    from distributed import Client, Future, LocalCluster, get_worker
    from distributed.system import MEMORY_LIMIT
except ImportError as error:
    raise ImportError("goren.cluster needs Dask; install goren with the extra [cluster]") from error

from dask.system import CPU_COUNT

from goren import _native, search
from goren._native import Board
from goren._saving import StrPath
from goren.book import Book
from goren.errors import ClusterError, GorenWarning, InvalidProof
from goren.reports import Answer

__all__ = ["Job", "prove", "solve_many"]

# The client tries this many nodes itself, since most positions need no cluster.
_FIRST_NODES = 100_000
# Without a report that holds in between.
_MOST_FAILURES = 8
# In seconds: how soon a new worker is given a job.
_BETWEEN_LOOKS = 0.5


@dataclass(frozen=True)
class Job:
    """A job that has ended, with its processor time and that of its check.

    A part is a position near the top of the search, and takes many jobs.
    """

    part: int
    parent: int | None
    worker: str
    seconds: float
    check_seconds: float
    has_proof: bool


def prove(
    board: Board,
    client: Client | None = None,
    *,
    book: Book | StrPath | None = None,
    time: float | None = None,
    watch: Callable[[Job], object] | None = None,
) -> Answer:
    """Who wins from here? The answer has one whole proof, whose every part this process has verified.

    client: without one, a local cluster is started on loopback, with a worker to a core.
    book: each part is stored here once it is proved, and a later call goes on from there. Only this
        process opens it.
    time: in seconds, after which the answer is "unknown". There is no limit by default.
    watch: called after each job.
    """
    started = clock.monotonic()
    with _opened(book) as opened:
        answer = search.solve(board, time=time, nodes=_FIRST_NODES, proof=True, book=opened)
        if answer.result != "unknown":
            return answer
        deadline = started + (time or math.inf)
        with search._search({"time": 0, "book": opened}) as question, _connected(client) as connected:
            tree = _native.JobTree(board, question)
            _Run(tree, connected, watch).finish(deadline)
            answer = search._answer(tree.answer())
        if answer.result == "unknown" and not tree.is_open():
            # The workers say that nobody wins, which only a search here can confirm.
            left = time and max(deadline - clock.monotonic(), 1e-3)
            return search.solve(board, time=left, proof=True, book=opened)
        return answer


def solve_many(
    boards: Iterable[Board], client: Client | None = None, *, chunk: int = 64, **keywords: Any
) -> Iterator[Answer]:
    """As `goren.solve_many`, with `chunk` boards to a task, and each board on one thread.

    Each proof, and with prove_draws=True each certificate of a draw, is verified here, and must be of the
    board and the result. Answers without one are the workers' word.
    """
    if chunk < 1:
        raise ValueError(f"chunk is {chunk}; give 1 or more")
    # A bad keyword fails here, and not on a worker.
    list(search.solve_many([], **keywords))
    copies = (board.copy() for board in boards)
    chunks = iter(lambda: list(itertools.islice(copies, chunk)), [])
    waiting: deque[tuple[list[Board], Future[list[Answer]]]] = deque()
    with _connected(client) as connected:

        def submit(some: list[Board]) -> Future[list[Answer]]:
            future: Future[list[Answer]] = connected.submit(_solve_some, some, keywords, pure=False)
            return future

        while True:
            ahead = 4 * max(sum(connected.nthreads().values()), 1)
            for some in itertools.islice(chunks, max(ahead - len(waiting), 0)):
                waiting.append((some, submit(some)))
            if not waiting:
                return
            some, future = waiting.popleft()
            for board, answer in zip(some, _result(future, submit, some), strict=True):
                owes_proof = keywords.get("proof") and answer.result in ("win", "loss")
                if (owes_proof or answer.proof is not None) and not _holds(answer, board):
                    raise ClusterError(f"a worker has sent a false proof of {board!r}")
                yield answer


def _result(
    future: Future[list[Answer]], submit: Callable[[list[Board]], Future[list[Answer]]], boards: list[Board]
) -> list[Answer]:
    """A restart of the cluster cancels every task, which is then given again."""
    for _ in range(_MOST_FAILURES):
        try:
            return list(future.result())
        except CancelledError:
            future = submit(boards)
    raise ClusterError(f"a task was cancelled {_MOST_FAILURES} times running")


def _solve_some(boards: list[Board], keywords: dict[str, Any]) -> list[Answer]:
    keywords = {**keywords, "threads": 1}
    return list(search.solve_many(boards, **keywords))


def _holds(answer: Answer, board: Board) -> bool:
    opponent = "white" if board.to_move == "black" else "black"
    winners = {"win": board.to_move, "loss": opponent, "none": None}
    if answer.proof is None or answer.result not in winners:
        return False
    check = answer.proof.verify(board)
    return check.valid and check.winner == winners[answer.result]


class _Run:
    """Keeps one job on each worker. The tree chooses them, and Dask does the rest."""

    def __init__(self, tree: _native.JobTree, client: Client, watch: Callable[[Job], object] | None) -> None:
        self.tree = tree
        self.client = client
        self.watch = watch
        self.numbers: dict[str, int] = {}
        self.running: dict[Future[Any], tuple[str, str]] = {}
        self.has_news = threading.Event()
        self.failures = 0

    def finish(self, deadline: float) -> None:
        try:
            while self.tree.is_open() and (left := deadline - clock.monotonic()) > 0:
                self.number(self.client.nthreads().keys())
                self.recall_from_the_gone()
                self.submit()
                self.has_news.wait(min(left, _BETWEEN_LOOKS))
                self.has_news.clear()
                for future in [future for future in self.running if future.done()]:
                    self.take(future)
        finally:
            self.client.cancel(list(self.running))

    def submit(self) -> None:
        busy = {address for address, _ in self.running.values()}
        for address in self.numbers.keys() - busy:
            job = self.tree.next_job(self.numbers[address])
            if job is None:
                return
            future = self.client.submit(_work, job, workers=[address], allow_other_workers=True, pure=False)
            future.add_done_callback(lambda _: self.has_news.set())
            self.running[future] = address, job

    def number(self, addresses: Collection[str]) -> None:
        """A new worker takes over the parts of one that has gone, which the others would only split up."""
        self.numbers = {address: number for address, number in self.numbers.items() if address in addresses}
        taken = set(self.numbers.values())
        free = (number for number in itertools.count() if number not in taken)
        for address in addresses:
            if address not in self.numbers:
                self.numbers[address] = next(free)

    def recall_from_the_gone(self) -> None:
        """Dask would run their jobs elsewhere, but it can lose one that is sent during a restart."""
        lost = {future: sent for future, sent in self.running.items() if sent[0] not in self.numbers}
        for future, (_, job) in lost.items():
            del self.running[future]
            self.tree.give_back(job)
        if lost:
            self.client.cancel(list(lost))
            # However many go at once, that is one failure.
            self.fail(", ".join(address for address, _ in lost.values()), ConnectionError("its worker has gone"))

    def take(self, future: Future[Any]) -> None:
        address, job = self.running.pop(future)
        try:
            report, proof, seconds = future.result()
            if not isinstance(report, str) or not isinstance(proof, bytes | None):
                raise TypeError("it has sent no report")
        except CancelledError:
            # A restart of the cluster cancels all jobs at once, and is no fault of any worker.
            return self.tree.give_back(job)
        except Exception as error:
            self.tree.give_back(job)
            return self.fail(address, error)
        started = clock.process_time()
        try:
            self.tree.take(job, report, proof)
        except InvalidProof as error:
            return self.fail(address, error)
        self.failures = 0
        if self.watch:
            keys, checked = json.loads(job), clock.process_time() - started
            self.watch(Job(keys["part"], keys["parent"], address, seconds, checked, bool(proof)))

    def fail(self, address: str, error: Exception) -> None:
        self.failures += 1
        if self.failures >= _MOST_FAILURES:
            raise ClusterError(f"{self.failures} jobs running have failed, the last on {address}: {error}") from error
        warnings.warn(f"a job on {address} is done again: {error}", GorenWarning, stacklevel=5)


_workers: weakref.WeakKeyDictionary[Any, _native.Worker] = weakref.WeakKeyDictionary()


def _work(job: str) -> tuple[str, bytes | None, float]:
    """Runs on a worker, whose threads share tables of half its memory."""
    worker, started = get_worker(), clock.process_time()
    if worker not in _workers:
        megabytes = (worker.memory_manager.memory_limit or MEMORY_LIMIT // CPU_COUNT) // 2 >> 20
        _workers[worker] = _native.Worker(worker.state.nthreads, megabytes)
    return *_workers[worker].work(job), clock.process_time() - started


@contextmanager
def _opened(book: Book | StrPath | None) -> Iterator[Book | None]:
    if book is None or isinstance(book, Book):
        yield book
    else:
        with Book(book) as opened:
            yield opened


@contextmanager
def _connected(client: Client | None) -> Iterator[Client]:
    if client is not None:
        yield client
        return
    local = LocalCluster(
        n_workers=CPU_COUNT,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )
    with local, Client(local, set_as_default=False) as own:
        yield own
