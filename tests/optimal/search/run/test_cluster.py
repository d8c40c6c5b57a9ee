"""A real Dask scheduler and two worker processes, all on loopback."""

import json
import re
import socket
import subprocess
import sys
import time
from concurrent.futures import Future
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest

from lexact import InputError
from lexact.optimal import Game, Interrupted, mastermind, rank, sanuli, solve

distributed = pytest.importorskip("distributed")


@pytest.fixture
def manual(root):
    """The arguments of the manual's `dask` commands by role, moved to free ports on loopback."""
    page = (root / "docs/guide/long-runs.md").read_text("utf-8")
    commands = {}
    for role, line in re.findall(r"^dask (\w+) (.*)", page, re.MULTILINE):
        line = re.sub(r"tcp://\S+", "SCHEDULER", line)
        words = re.sub(r"\b878[67]\b", "0", re.sub(r"10\.0\.0\.\d+", "127.0.0.1", line)).split()
        # Checked before anything starts, so that a fault in the manual opens no port.
        assert words[words.index("--host") + 1] == "127.0.0.1"
        assert words[words.index("--dashboard-address") + 1] == "127.0.0.1:0"
        commands[role] = words
    return commands


def test_the_manual_binds_both_roles(manual):
    assert set(manual) == {"scheduler", "worker"}


@pytest.fixture
def cluster(manual, tmp_path):
    def start(role, *arguments, address=None):
        words = [address if word == "SCHEDULER" else word for word in manual[role]]
        command = [sys.executable, "-m", "dask", role, *words, *map(str, arguments)]
        process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL)
        processes.callback(process.wait)
        processes.callback(process.kill)
        return process

    def worker(*arguments):
        return start("worker", "--nthreads", 1, *arguments, address=address)

    with ExitStack() as processes:
        file = tmp_path / "scheduler.json"
        scheduler = start("scheduler", "--scheduler-file", file)
        while not (file.exists() and file.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        workers = [worker("--no-nanny") for _ in range(2)]  # A nanny would replace a killed one.
        with distributed.Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield SimpleNamespace(address=address, scheduler=scheduler, workers=workers, worker=worker)


@pytest.mark.slow
def test_the_manuals_commands_listen_only_where_they_say(cluster):
    nanny = cluster.worker()
    with distributed.Client(cluster.address) as client:
        client.wait_for_workers(3, timeout=120)
    for started in (cluster.scheduler, *cluster.workers, nanny):
        process = psutil.Process(started.pid)
        family = [process, *process.children(recursive=True)]
        sockets = [held for member in family for held in member.net_connections()]
        hosts = [held.laddr.ip for held in sockets if held.status == psutil.CONN_LISTEN]
        assert len(hosts) >= 2  # Dask's own protocol, and HTTP.
        assert set(hosts) == {"127.0.0.1"}
    nanny.terminate()
    nanny.wait()


def killing(process, once_done):
    def progress(report):
        if report.stage == "Searching openers" and report.done >= once_done:
            process.kill()

    return progress


@pytest.mark.slow
def test_a_cluster_agrees_with_threads_even_if_a_worker_dies(cluster):
    custom = Game(range(40), feedback=lambda g, s: (g * s) % 5, weights=range(1, 41))
    for game in (custom, mastermind(4, 5, mode="strict")):
        assert solve(game, scheduler=cluster.address).strategy == solve(game).strategy
        assert rank(game, top=5, scheduler=cluster.address).ranking == rank(game, top=5).ranking
    assert solve(mastermind(5, 6), scheduler=cluster.address, time_limit=2).status == "stopped"

    game, victim = sanuli("finnish"), cluster.workers[0]
    result = solve(game, scheduler=cluster.address, progress=killing(victim, 100))
    assert victim.poll() is not None
    assert (result.value, result.strategy) == (13952, solve(game, opener="lasti").strategy)


@pytest.mark.slow
def test_a_scheduler_that_dies(cluster):
    with pytest.raises(InputError, match="Lost the Dask scheduler"):
        solve(sanuli("finnish"), scheduler=cluster.address, progress=killing(cluster.scheduler, 10))


@pytest.mark.slow
def test_workers_with_little_memory(cluster):
    def only_worker(limit):
        for worker in cluster.workers:
            worker.kill()
        cluster.workers.append(cluster.worker("--no-nanny", "--memory-limit", limit))

    def stop_when_paused(report):
        if "Every worker is paused" in report.stage:
            raise KeyboardInterrupt

    options = {"scheduler": cluster.address, "progress": stop_when_paused, "time_limit": 200}
    only_worker("20MB")
    with pytest.raises(Interrupted):
        solve(mastermind(3, 3), **options)
    only_worker("400MB")
    time.sleep(1)  # For the scheduler to miss the paused worker.
    assert solve(sanuli("finnish"), **options).value == 13952


def test_dying_workers_are_not_blamed_on_the_version(monkeypatch):
    from lexact.optimal.search.run.cluster import Cluster

    client = SimpleNamespace(status="running", get_executor=lambda pure: None)
    monkeypatch.setattr(distributed, "Client", lambda *_, **__: client)
    future = Future()
    future.set_exception(distributed.KilledWorker("task", SimpleNamespace(address="worker"), 3))
    with pytest.raises(InputError, match="died on the same task"):
        Cluster("a stand-in", print).outcome(future)


@pytest.mark.slow
def test_an_unreachable_scheduler(lexact):
    with socket.socket() as ours:  # Bound but not listening, so the port is nobody else's.
        ours.bind(("127.0.0.1", 0))
        ran = lexact("solve", "wordle", "--scheduler", f"127.0.0.1:{ours.getsockname()[1]}")
    assert ran.status == 2
    assert "Cannot reach a Dask scheduler" in ran.err
