"""Signals, dying workers and closed streams, with real processes."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="These signals and shells are POSIX.")

COMMAND = [sys.executable, "-u", "-m", "cardrules"]

ENDLESS = """
import os, time
from cardrules import ruder7, variant

def wait(state):
    os.write(1, b"%d\\n" % os.getpid())
    time.sleep(600)

game = variant(ruder7, "endless", bonus=wait)
"""


@contextmanager
def started(line, folder):
    with subprocess.Popen(
        COMMAND + line.split(),
        cwd=folder,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)


def errors_once_all_are_gone(process):
    """Workers share the command's pipes, which close only when the last of them has ended."""
    return process.communicate(timeout=30)[1].decode()


@pytest.fixture
def study(tmp_path):
    """A study whose two workers are each in the middle of a match, and the id of one."""
    (tmp_path / "endless.py").write_text(ENDLESS)
    with started("simulate endless.py:game --jobs 2", tmp_path) as process:
        process.stdout.readline()
        yield process, int(process.stdout.readline())


def test_ctrl_c_stops_the_workers(study):
    process, _ = study
    os.killpg(process.pid, signal.SIGINT)
    assert (errors_once_all_are_gone(process), process.returncode) == ("", 130)


def test_sigterm_stops_the_workers(study):
    process, _ = study
    process.terminate()
    assert (errors_once_all_are_gone(process), process.returncode) == ("", 143)


def test_workers_do_not_outlive_a_killed_command(study):
    process, _ = study
    process.kill()
    assert "Traceback" not in errors_once_all_are_gone(process)


def test_a_dead_worker_gets_one_line(study):
    process, worker = study
    os.kill(worker, signal.SIGKILL)
    [line] = errors_once_all_are_gone(process).splitlines()
    assert line.startswith("cardrules: A worker process died.")
    assert process.returncode == 1


def test_ctrl_c_leaves_a_match_quietly(tmp_path, saved):
    with started("play rummy --save game.json", tmp_path) as process:
        next(line for line in process.stdout if b"draw stock" in line)
        process.send_signal(signal.SIGINT)
        assert errors_once_all_are_gone(process) == ""
    assert saved(tmp_path / "game.json").state.phase == "draw"


@pytest.mark.parametrize(
    ("line", "status", "errors"),
    [
        ("play casino <&-", 1, "cardrules: Standard input is closed, so nobody can type a move.\n"),
        ("play ruder7 --humans 0 <&-", 0, ""),
        ("play casino >&-", 1, "cardrules: Standard output is closed.\n"),
        ("rules casino 1</dev/null", 1, "cardrules: [Errno 9] Bad file descriptor\n"),
        ("simulate ruder7 --matches 2 2>&-", 0, ""),
    ],
)
def test_a_closed_stream(line, status, errors):
    shell = ["sh", "-c", f'"$0" -m cardrules {line}', sys.executable]
    done = subprocess.run(shell, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (status, errors)
