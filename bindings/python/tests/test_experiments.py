"""Comparisons and sweeps give the runs that one would get alone, here or on a cluster."""

import os
import runpy
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import furor
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster


@pytest.fixture(scope="module")
def client():
    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as one,
    ):
        yield one


def untimed(table):
    timings = table.filter(regex="throughput|_ms$|_ns|_seconds$|^step_").columns
    return table.drop(columns=timings.difference(["evacuation_seconds", "simulated_seconds"]))


def test_each_row_of_a_sweep_is_that_run_alone(room, tmp_path):
    vary = {"architecture": [2, "none"], "emotion.half_life": np.array([2.5, 20])}
    table = furor.sweep(room, vary, seeds=2, out=tmp_path / "out")
    assert list(table["architecture"]) == ["2"] * 4 + ["none"] * 4
    assert list(table["seed"]) == [1, 2] * 4
    for row in table.to_dict("records"):
        settings = {"emotion.half_life": row["emotion.half_life"]}
        alone = furor.Simulation(room, row["architecture"], seed=row["seed"], settings=settings)
        summary = alone.finish()
        assert row["digest"] == summary["digest"]
        assert row["intensity"] == pytest.approx(summary["quality"]["intensity"])
    assert list(table) == list(pd.read_csv(tmp_path / "out/results.csv"))


def test_a_comparison_comes_with_its_means(room):
    table = furor.compare(room, ["none", room.parent / "strong.toml"], seeds=3)
    means = table.groupby("architecture")["intensity"].mean()
    found = table.attrs["findings"]["architectures"]
    assert {one["id"]: one["intensity"]["mean"] for one in found} == pytest.approx(dict(means))
    assert tuple(furor.compare(room, seeds=1)["architecture"]) == furor.ARCHITECTURES


@pytest.mark.parametrize(
    ("job", "words"),
    [
        ({"vary": {"architecture": "5b"}}, "list of values"),
        ({"vary": {"emotion.half_lif": [1]}}, "did you mean `half_life`"),
        ({"vary": {"duration": []}}, "lacks a value"),
        ({"seeds": -1}, "cannot be -1"),
        # Only a run finds this one, so it comes from a worker.
        ({"vary": {"exit.0.area": [{"rect": [15.99, 0, 16, 10]}]}, "seeds": 1}, "can enter"),
    ],
)
def test_a_mistake_is_the_same_error_here_and_on_a_cluster(room, client, job, words):
    for where in (None, client):
        with pytest.raises(furor.InputError, match=words):
            furor.sweep(room, **job, client=where)


def test_a_cluster_gives_the_same_table_without_the_files_and_though_a_worker_dies(room, client):
    scene = furor.Scene(room, settings={"duration": 100, "crowd.*.reacts": False})
    vary = {
        "floor.file": ["plans/room.wkt", "plans/open.wkt"],
        "architecture": ["5b", room.parent / "strong.toml"],
    }
    here = furor.sweep(scene, vary, seeds=10)
    processes = client.run(os.getpid)

    def finished_runs():
        held = client.has_what().items()
        return {worker: sum("run-" in str(key) for key in keys) for worker, keys in held}

    with ThreadPoolExecutor() as background:
        there = background.submit(furor.sweep, scene, vary, seeds=10, client=client)
        while max((done := finished_runs()).values()) < 2 and not there.done():
            time.sleep(0.005)
        assert 2 <= sum(done.values()) < len(here), "the sweep is under way"
        shutil.rmtree(room.parent)
        os.kill(processes[max(done, key=done.get)], signal.SIGKILL)
        pd.testing.assert_frame_equal(untimed(there.result(timeout=300)), untimed(here))
    assert len(here) == 40 and not here.duplicated([*vary, "seed"]).any()


def test_the_worked_example_runs(tmp_path, capsys):
    runpy.run_path(str(Path(__file__).parent.parent / "examples/contagion.py"))["main"](tmp_path)
    assert "5b" in capsys.readouterr().out
    assert (tmp_path / "contagion.png").read_bytes().startswith(b"\x89PNG")
