import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pytest

from iorender.core.errors import IorenderError
from iorender.workers.task import installed_build, render_remotely
from tests.batch.support import batch, having, manifest
from tests.support import COMMAND, WORDMARK, listing, run, started

pytestmark = pytest.mark.worker_processes

JOB_COUNT = 10
MANY = f"""
matrix = {{ seed = {list(range(JOB_COUNT))} }}
logo = "logo.svg"
size = "160x90"
fps = 10
duration = 2
output = "{{seed}}.gif"
"""


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def start_batch(*flags):
    """Running, and with its first file written."""
    shutil.copy(WORDMARK, "logo.svg")
    command = [*COMMAND, "batch", manifest(MANY), "--report", "report.json", *flags]
    with started(command, stderr=subprocess.PIPE, text=True) as running:
        wait_for(lambda: list(Path("dist").glob(".iorender/*.json")) or running.poll() is not None)
        yield running


def statuses():
    return sorted(job["status"] for job in json.loads(Path("report.json").read_text())["jobs"])


def test_a_failing_job_leaves_the_rest_to_finish():
    manifest('matrix = { max_size = ["10B", "1MB"] }\noutput = "{max_size}.gif"')
    report = batch(status=1)
    assert having("rendered", report) == ["1MB.gif"]
    assert report["10B.gif"]["error"].startswith("10B.gif: nothing fits")


def test_a_killed_worker_loses_only_its_job():
    with start_batch("--jobs", "2") as running:
        workers = [
            child for child in psutil.Process(running.pid).children() if "spawn_main" in " ".join(child.cmdline())
        ]
        workers[0].kill()
        assert "Traceback" not in running.stderr.read()
    # Killed between two jobs, it loses none.
    lost = statuses().count("failed")
    assert statuses() == ["failed"] * lost + ["rendered"] * (JOB_COUNT - lost)
    assert running.returncode == lost <= 1
    assert len(having("rendered", batch())) == lost


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_an_interrupted_run_resumes():
    with start_batch() as running:
        workers = psutil.Process(running.pid).children()
        running.send_signal(signal.SIGINT)
        assert "Traceback" not in running.stderr.read()
    wait_for(lambda: not any(worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE for worker in workers))
    assert running.returncode == 130
    assert not [name for name in listing("dist") if name.endswith(".tmp")]
    report = batch()
    assert having("cached", report)
    assert having("rendered", report)


@pytest.fixture
def cluster(tmp_path_factory):
    """A real scheduler on loopback, and a way to add workers, which live in a folder of their own."""
    home = tmp_path_factory.mktemp("cluster")
    with ExitStack() as stack:

        def start(*words):
            command = [
                sys.executable,
                "-m",
                "dask",
                *words,
                "--host",
                "127.0.0.1",
                "--no-dashboard",
                "--dashboard-address",
                "127.0.0.1:0",
            ]
            process = stack.enter_context(
                subprocess.Popen(command, cwd=home, stderr=subprocess.DEVNULL, env=os.environ)
            )
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        file = home / "scheduler.json"
        wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]

        def add_workers(count, *words):
            from distributed import Client

            workers = [start("worker", address, "--nthreads", "1", "--no-nanny", *words) for _ in range(count)]
            with Client(address) as client:
                client.wait_for_workers(count, timeout=90)
            return workers

        yield address, add_workers


def test_dask_gives_the_same_bytes_though_a_worker_is_killed(cluster):
    address, add_workers = cluster
    workers = add_workers(2)
    with start_batch("--scheduler", address) as running:
        workers[0].kill()
        assert running.poll() is None
        message = running.stderr.read()
    assert (running.returncode, statuses()) == (0, ["rendered"] * JOB_COUNT), message
    remote = {name: job["sha256"] for name, job in batch("--check").items()}
    assert remote == {name: job["sha256"] for name, job in batch("--force").items()}


@pytest.mark.parametrize(
    ("difference", "named"),
    [
        ("from iorender.workers import task; task.__version__ = '0.0.7'", "has iorender 0.0.7"),
        ("from iorender.workers import task; task.code_digest = lambda: 'abc'", "(code abc)"),
    ],
)
def test_a_worker_of_another_version_or_commit_is_refused(cluster, difference, named):
    address, add_workers = cluster
    add_workers(1, "--preload", difference)
    assert named in run("batch", manifest('output = "a.gif"'), "--scheduler", address, status=1).stderr
    assert not Path("dist/a.gif").exists()


@pytest.mark.parametrize(("package", "named"), [("pytest", f"has pytest {pytest.__version__}"), ("absent", "has no")])
def test_a_worker_needs_the_same_version_of_a_jobs_plugins(package, named):
    with pytest.raises(IorenderError, match=named):
        render_remotely(installed_build(), {package: "0.0.7"}, b"")
