"""``--scheduler``, on a Dask cluster of one worker process."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import need

SETTINGS = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}

GAME = """
from cardrules import ruder7, variant
from {neighbour} import THEIRS

def bonus(state):
    from {neighbour}_late import LATE
    return [{own} + THEIRS + LATE, 0]

game = variant(ruder7, "edited", bonus=bonus)
"""


@pytest.fixture(scope="module")
def cluster():
    with need("distributed").LocalCluster(n_workers=1, threads_per_worker=2, **SETTINGS) as cluster:
        yield cluster


def move_worker(cluster, folder):
    with cluster.get_client() as client:
        client.run(os.chdir, folder)


def test_the_report_is_the_same_as_without(run, cluster):
    there = run(f"simulate ruder7 --matches 20 --scheduler {cluster.scheduler_address}")
    assert there == run("simulate ruder7 --matches 20")


@pytest.mark.parametrize(("file", "name"), [("filed", "filed.py:game"), ("named", "named:game")])
def test_an_edited_game_runs_as_it_is_now(run, cluster, tmp_path, file, name):
    move_worker(cluster, tmp_path)
    for own, theirs, late in [(1, 10, 100), (2, 10, 100), (2, 20, 200)]:
        Path(f"{file}.py").write_text(GAME.format(own=own, neighbour=f"by_{file}"))
        Path(f"by_{file}.py").write_text(f"THEIRS = {theirs}")
        Path(f"by_{file}_late.py").write_text(f"LATE = {late}" + "\n" * theirs)
        line = f"simulate {name} --matches 4 --json --scheduler {cluster.scheduler_address}"
        assert dict(json.loads(run(line))["points"])["bonus"]["mean"] == own + theirs + late


def test_a_worker_without_the_game_or_with_another_version_refuses(run, cluster, tmp_path):
    Path("there").mkdir()
    move_worker(cluster, tmp_path / "there")
    Path("copied.py").write_text("from cardrules import ruder7 as game")
    line = f"simulate copied.py:game --matches 4 --scheduler {cluster.scheduler_address}"
    [error] = run(line, status=1).splitlines()
    assert "A worker lacks the game. Can't load 'copied.py:game'" in error

    Path("there/copied.py").write_text("from cardrules import casino as game")
    assert "copied.py differs from yours" in run(line, status=1)


def test_a_cluster_without_workers_is_reported_and_so_is_its_closing():
    with need("distributed").LocalCluster(n_workers=0, **SETTINGS) as cluster:
        line = f"-m cardrules simulate ruder7 --scheduler {cluster.scheduler_address}"
        process = subprocess.Popen([sys.executable, *line.split()], stderr=subprocess.PIPE)
        assert process.stderr.readline().startswith(b"cardrules: warning: The cluster has no")
        while not cluster.scheduler.tasks and process.poll() is None:
            time.sleep(0.05)
    [error] = process.communicate(timeout=100)[1].splitlines()
    assert (error.startswith(b"cardrules: The cluster at "), process.returncode) == (True, 1)
