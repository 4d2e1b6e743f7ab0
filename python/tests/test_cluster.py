import os
import signal
import subprocess
import sys
import threading

import dask
import pytest
from distributed import Client, LocalCluster

import goren
from goren import cluster

# White is to move and loses, by more replies than one job refutes.
LOST = goren.Board.from_moves("h8h12h7")


@pytest.fixture(scope="module")
def client():
    addresses = {"host": "127.0.0.1", "dashboard_address": None}
    local = LocalCluster(n_workers=2, threads_per_worker=1, memory_limit="1GB", **addresses)
    # Some seconds after a worker has gone, the cluster closes any of that name that is away again.
    patience = dask.config.set({"distributed.deploy.lost-worker-timeout": "1h"})
    with patience, local, Client(local, set_as_default=False) as client:
        yield client


def assert_proved(answer):
    assert answer.result == "loss" and answer.proof.board == LOST and answer.proof.verify()


def test_a_proof_needs_no_client():
    jobs = []
    answer = cluster.prove(goren.Board.from_moves("h8i9i7", rule="renju"), watch=jobs.append)
    assert answer.result == "loss" and jobs


@pytest.mark.filterwarnings("ignore:.*its worker has gone")
@pytest.mark.parametrize("is_meanwhile", [False, True])
def test_a_proof_outlasts_a_restart(client, is_meanwhile):
    # A worker that remembers an earlier test may finish the proof in its first job.
    client.restart()
    jobs, processes, restart = [], client.run(os.getpid), threading.Thread(target=client.restart)

    def restart_once(job):
        jobs.append(job)
        if len(jobs) == 2:
            restart.start()
            restart.join(0 if is_meanwhile else None)

    assert_proved(cluster.prove(LOST, client, watch=restart_once))
    restart.join()
    assert set(client.run(os.getpid).values()).isdisjoint(processes.values())


def test_a_data_set_outlasts_a_restart(client):
    answers = cluster.solve_many([goren.Board.from_moves("h8a1i8a3j8a5")] * 6, client, chunk=1)
    first = next(answers)
    client.restart()
    assert [answer.plies for answer in [first, *answers]] == [3] * 6


@pytest.mark.filterwarnings("ignore:.*its worker has gone")
def test_a_proof_is_joined_though_a_worker_is_killed(client):
    jobs, processes = [], client.run(os.getpid)

    def kill_once(job):
        jobs.append(job)
        if len(jobs) == 2:
            os.kill(next(pid for address, pid in processes.items() if address != job.worker), signal.SIGKILL)

    assert_proved(cluster.prove(LOST, client, watch=kill_once))
    assert len({job.part for job in jobs}) > 2 and sum(job.has_proof for job in jobs) > 1
    client.wait_for_workers(2)
    assert client.run(os.getpid) != processes


def test_a_client_that_is_killed_goes_on_from_its_book(client, tmp_path):
    book = tmp_path / "a.book"
    script = f"""
import goren, os, distributed
def watch(job):
    if book.summary()["positions"]:
        os.kill(os.getpid(), 9)
book = goren.Book({str(book)!r})
client = distributed.Client({client.scheduler.address!r})
goren.cluster.prove(goren.Board.from_moves("h8h12h7"), client, book=book, watch=watch)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    assert_proved(cluster.prove(LOST, client, book=book))
    jobs = []
    assert_proved(cluster.prove(LOST, client, book=book, watch=jobs.append))
    assert jobs == []


def test_a_worker_that_lies_is_not_believed(client, monkeypatch):
    other = goren.solve(goren.Board.from_moves("h8a1i8a3j8a5"), proof=True)
    data = other.proof._native.write("gproof")[0]
    monkeypatch.setattr(cluster, "_work", lambda job: ('{"has_failed":false,"outline":null,"nodes":1}', data, 0.0))
    with pytest.warns(goren.GorenWarning, match="another position"), pytest.raises(goren.ClusterError):
        cluster.prove(LOST, client)
    monkeypatch.setattr(cluster, "_solve_some", lambda boards, keywords: [other] * len(boards))
    with pytest.raises(goren.ClusterError, match="false proof"):
        list(cluster.solve_many([LOST], client, proof=True))


def test_a_time_limit_gives_unknown(client):
    answer = cluster.prove(goren.Board("renju"), client, time=2)
    assert (answer.result, answer.proof) == ("unknown", None)


def test_a_data_set_is_answered_in_order_on_a_cluster_of_its_own(project):
    boards = list(goren.read(project / "examples/puzzles.jsonl")) * 3
    answers = list(cluster.solve_many(boards, chunk=2, nodes=20_000, proof=True))
    assert [answer.line for answer in answers] == [answer.line for answer in goren.solve_many(boards, nodes=20_000)]


def test_the_certificate_of_a_draw_is_verified_too(client, monkeypatch):
    drawn = goren.Board(size=5)
    (answer,) = cluster.solve_many([drawn], client, prove_draws=True)
    assert answer.result == "none" and answer.proof.verify(drawn)

    # A true certificate of another board, and of the same stones after a pass.
    passed = goren.Board.from_moves("c3 pass", size=5)
    set_up = goren.Board(size=5, black=["c3"], white=[], to_move="black")
    for board, sent in [(LOST, answer), (set_up, goren.solve(passed, prove_draws=True))]:
        monkeypatch.setattr(cluster, "_solve_some", lambda boards, keywords, sent=sent: [sent])
        with pytest.raises(goren.ClusterError, match="false proof"):
            list(cluster.solve_many([board], client, prove_draws=True))


def test_a_campaign_searches_on_a_cluster(client, program, scripts, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(scripts), prepend=os.pathsep)
    words = ["atlas", "I1", "--campaign", tmp_path, "--cluster", client.scheduler.address, "--time", "5"]
    [line] = program(*words)
    assert line["winner"] is None and line["campaign"]["nodes"] > 0
    assert not (tmp_path / "I1.checkpoint").exists()
