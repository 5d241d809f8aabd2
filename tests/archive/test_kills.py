"""Real processes and a real local cluster, killed in mid-run."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial

import pytest

from nordwand.archive.processes import Processes
from nordwand.archive.workers import WorkersDiedError

psutil = pytest.importorskip("psutil")
PATIENCE = 600  # seconds, for a busy machine that has yet to compile the decoder


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def start():
    with ExitStack() as stack:

        def process(*words, **options):
            command = [sys.executable, "-m", *map(str, words)]
            started = stack.enter_context(subprocess.Popen(command, text=True, **options))
            stack.callback(started.kill)
            return started

        yield process


@pytest.fixture
def translate(start, model, large_archive, tmp_path):
    """Starts a run, and returns once it has written a few files more."""
    shutil.copytree(large_archive[0], tmp_path / "de")

    def count():
        return len(list(tmp_path.glob("fr/*/*.txt")))

    def run(*options):
        before = count()
        words = ("nordwand", "translate", "de", "-o", "fr", "--model", model, *options)
        running = start(*words, cwd=tmp_path, stderr=subprocess.PIPE)
        wait_for(lambda: count() > before + 3 or running.poll() is not None)
        assert running.poll() is None, running.stderr.read()
        return running

    return run


def finish(running):
    log = running.communicate(timeout=PATIENCE)[1]
    assert "Traceback" not in log, log
    return running.returncode, log


def workers_of(running):
    children = psutil.Process(running.pid).children()
    return [child for child in children if "--multiprocessing-fork" in child.cmdline()]


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_run_leaves_whole_files_and_no_workers(
    translate, large_archive, contents, tmp_path, blow
):
    expected = large_archive[1]
    running = translate("--threads", 2)
    workers = workers_of(running)
    running.send_signal(blow)
    assert finish(running)[0] == {signal.SIGKILL: -signal.SIGKILL, signal.SIGINT: 130}[blow]
    assert len(workers) == 2
    wait_for(lambda: all(map(has_ended, workers)))
    written = {
        path.relative_to(tmp_path / "fr").as_posix(): path.read_text()
        for path in tmp_path.glob("fr/*/*.txt")
    }
    assert written.items() < expected.items()

    status, log = finish(translate("--threads", 1))
    assert status == 0
    assert any(f"up to date: {len(written) - unrecorded}," in log for unrecorded in (0, 1))
    assert contents(tmp_path / "fr") == expected


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_killed_local_worker_is_replaced(translate, large_archive, contents, tmp_path):
    running = translate("--threads", 1)
    (worker,) = workers_of(running)
    worker.kill()
    assert finish(running)[0] == 0
    assert contents(tmp_path / "fr") == large_archive[1]


def test_a_task_that_kills_its_workers_fails_alone():
    with Processes(1) as workers:
        deadly, harmless = workers.submit(partial(os._exit, 1)), workers.submit(os.getpid)
        assert isinstance(deadly.exception(), WorkersDiedError)
        assert harmless.result() != os.getpid()


@pytest.fixture
def cluster(start, tmp_path_factory):
    """A scheduler and two workers, in a folder from which the documents' paths lead nowhere."""
    distributed = pytest.importorskip("distributed")
    folder = tmp_path_factory.mktemp("cluster")
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    file = folder / "scheduler.json"
    scheduler = start("dask", "scheduler", *local, "--port", 0, "--scheduler-file", file)
    wait_for(lambda: file.exists() and file.read_text().endswith("}"))
    address = json.loads(file.read_text())["address"]
    options = (*local, "--no-nanny", "--nthreads", 2, "--local-directory", folder)
    workers = [start("dask", "worker", address, *options, cwd=folder) for _ in range(2)]
    with distributed.Client(address) as client:
        client.wait_for_workers(2, PATIENCE)
        yield address, scheduler, workers, client


def test_a_cluster_survives_a_killed_worker(translate, cluster, large_archive, contents, tmp_path):
    address, _, workers, client = cluster
    running = translate("--scheduler", address)
    workers[0].kill()
    assert len(list(tmp_path.glob("fr/*/*.txt"))) < len(large_archive[1])
    assert finish(running)[0] == 0
    assert contents(tmp_path / "fr") == large_archive[1]

    loads = "__import__('sys').modules['nordwand.archive.work']._load.cache_info().misses"
    assert list(client.run(eval, loads).values()) == [1]
    words = ("nordwand", "translate", "de", "-o", "alone", "--threads", "1", "--model")
    model = running.args[running.args.index("--model") + 1]
    subprocess.run([sys.executable, "-m", *words, model], cwd=tmp_path, check=True)
    assert contents(tmp_path / "alone") == contents(tmp_path / "fr")


def test_a_lost_scheduler_ends_the_run_with_advice(translate, cluster, monkeypatch):
    address, scheduler, _, client = cluster
    client.close()
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "5s")
    running = translate("--scheduler", address)
    scheduler.kill()
    status, log = finish(running)
    assert status == 2
    assert f"The scheduler at {address} is gone" in log
