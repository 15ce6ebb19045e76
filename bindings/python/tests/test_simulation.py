"""A run from Python is the library's run, and behaves as Python code expects."""

import copy
import json
import multiprocessing
import os
import pickle
import shutil
import signal
import threading
import tomllib
from pathlib import Path

import furor
import numpy as np
import pandas as pd
import pytest


def digest(scene, **changes):
    return furor.Simulation(scene, **changes).finish()["digest"]


def test_the_arrays_hold_what_is_recorded(room, tmp_path):
    simulation = furor.Simulation(room, settings={"duration": 3})
    summary = simulation.finish(out=tmp_path / "out")
    assert summary == json.loads((tmp_path / "out/summary.json").read_text())
    recorded = pd.read_csv(tmp_path / "out/agents.csv", dtype={"group": "Int64", "leader": bool})
    last = recorded[recorded["time"] == 3].reset_index(drop=True)
    pd.testing.assert_frame_equal(simulation.people(), last, atol=1e-4, check_dtype=False)
    assert last["fear"].max() > 0.3 and last["group"].isna().any() and last["leader"].any()

    before = simulation.positions
    before[:] = 0
    assert simulation.positions.any(), "an array is a copy"


def test_velocities_are_the_last_steps_movement(room):
    simulation = furor.Simulation(room, settings={"crowd.*.goal": "wander"})
    simulation.advance(1)
    before = simulation.positions
    simulation.advance(0.05)
    moved = (simulation.positions - before) / 0.05
    np.testing.assert_allclose(simulation.velocities, moved, atol=1e-3)
    assert moved.any()


def test_an_empty_floor_gives_empty_arrays(room):
    simulation = furor.Simulation(room)
    simulation.command("remove")
    simulation.place([], [])
    assert simulation.finished and simulation.people().empty
    assert (simulation.positions.shape, simulation.emotions.shape) == ((0, 2), (0, 4))


def test_neither_threads_nor_frames_change_a_run(room):
    simulation = furor.Simulation(room, "4a", "occ", 3, threads=3)
    while not simulation.finished:
        simulation.advance(1 / 60)
    chosen = {"architecture": "4a", "mind": "occ", "seed": 3}
    assert simulation.summary()["digest"] == digest(room, threads=1, **chosen) != digest(room)


def test_commands_can_be_undone_replayed_and_explained(room):
    simulation = furor.Simulation(room)
    simulation.advance(0.5)
    snapshot = copy.deepcopy(simulation)
    newcomer = simulation.add("guests", np.array([13, 8]))
    simulation.command("delight", name='"cake" \N{SHORTCAKE}\n', position=(13, 8), lasts=2)
    simulation.command("remove", people=simulation.ids[:2])
    simulation.advance(1.5)
    assert simulation.ids[0] == 2 and simulation.ids[-1] == newcomer
    why = simulation.explain(newcomer)
    assert "cake" in str(why) and "cake" in why.data["reasons"][0]["cause"]
    assert why.provenance["agent"]
    assert simulation.finish()["digest"] == digest(simulation.replay())

    simulation.restore(snapshot)
    assert simulation.finish()["digest"] == digest(room) and snapshot.time == 0.5


def test_the_caller_can_own_the_movement(room):
    simulation = furor.Simulation(room, walks=False, endless=True)
    for tenth in range(100):
        simulation.place([1, 0], [[2, 8], [1 + tenth / 10, 1]])
        simulation.advance(0.1)
    np.testing.assert_allclose(simulation.positions[:2], [[10.9, 1], [2, 8]], atol=1e-4)
    np.testing.assert_allclose(simulation.velocities[0], [1, 0], atol=1e-3)
    assert simulation.time == 10


def test_a_scene_from_a_dict_is_the_scene_from_its_file(room):
    assert digest(furor.Scene.from_dict(tomllib.loads(room.read_text()), room)) == digest(room)


def test_a_file_that_is_not_utf8_opens_with_a_warning(room):
    room.write_bytes("# Вокзал\n".encode("cp1251") + room.read_bytes())
    with pytest.warns(UnicodeWarning, match="not UTF-8"):
        furor.Scene(room)


def test_a_pickled_scene_needs_none_of_its_files(room):
    scene, expected = furor.Scene(room), digest(room, seed=2)
    pickled = pickle.dumps(scene)
    shutil.rmtree(room.parent)
    revived = furor.Scene(pickle.loads(pickled), mind="pad")
    assert repr(revived) == repr(scene) and digest(revived, seed=2) == expected


def test_a_scene_keeps_its_files_after_a_change_of_directory(room, monkeypatch):
    monkeypatch.chdir(room.parent)
    scene = furor.Scene("room.toml")
    monkeypatch.chdir(Path(__file__).parent)
    assert digest(scene, seed=2) == digest(room, seed=2)


def test_a_mistake_in_a_file_is_raised_with_its_line(room):
    room.write_text(room.read_text().replace("duration", "duratoin"))
    with pytest.raises(furor.InputError, match=r"room.toml:2: .*did you mean `duration`") as caught:
        furor.Simulation(room)
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, ValueError) and (error.file, error.line) == (str(room), 2)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda run: run.advance(float("nan")), "cannot advance by NaN"),
        (lambda run: run.command("treat"), "did you mean `threat`"),
        (lambda run: run.command("threat", position=[1, object()]), "cannot hold"),
        (lambda run: run.command("remove", people=[0, 99]), "person 99"),
        (lambda run: run.add("gusts", (1, 1)), "did you mean `guests`"),
        (lambda run: run.add("guests", (1, 1, 1)), "shape"),
        (lambda run: run.place([0, -1], [[1, 1], [1, 1]]), "cannot be -1"),
        (lambda run: run.place([0, 1], [[1, 1]]), "shape"),
        (lambda run: run.place([0.5], [[1, 1]]), "whole numbers"),
        (lambda run: run.explain(99), "no person 99"),
        (lambda run: run.finish(out=__file__), "is a file"),
        (lambda run: furor.Simulation(run.scene, threads=0), "0 threads"),
        (lambda run: furor.Simulation(run.scene, seed=-1), "seed"),
    ],
)
def test_a_refused_call_changes_nothing(room, call, words):
    simulation = furor.Simulation(room)
    with pytest.raises(furor.InputError, match=words):
        call(simulation)
    assert simulation.finish()["digest"] == digest(room)


@pytest.mark.parametrize(
    "work",
    [
        lambda scene: furor.Simulation(scene).advance(1e6),
        lambda scene: furor.Simulation(scene).finish(),
        lambda scene: scene.explain(0, 1e6),
        lambda scene: furor.sweep(scene),
        lambda scene: furor.compare(scene),
    ],
)
def test_ctrl_c_stops_hours_of_work(room, work):
    scene = furor.Scene(room, settings={"duration": 1e6, "crowd.*.reacts": False})
    # A background job starts with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread is Python too, so it can only fire if the GIL is released.
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        work(scene)


def test_a_forked_process_starts_threads_of_its_own(room):
    expected = digest(room)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(digest, (room,)).get(timeout=60) == expected


def test_each_minds_own_state_is_a_table_and_is_recorded_on_request(tmp_path: Path) -> None:
    simulation = furor.Simulation("derby", settings={"duration": 6})
    simulation.finish(tmp_path, inner_life=True)
    table = simulation.inner_life()
    hope = table[table["name"] == "hope"].set_index("id")["value"]
    assert hope[0] > 0.1
    assert set(table[table["name"] == "mood"]["id"]) == set(simulation.ids)
    recorded = pd.read_csv(tmp_path / "inner_life.csv").query("time == 6")
    assert list(recorded.columns) == list(table.columns)
    np.testing.assert_allclose(recorded["value"], table["value"], atol=1e-4)
    with pytest.raises(furor.InputError, match="inner_life"):
        simulation.finish(inner_life=True)


def test_acts_name_what_each_person_has_just_done() -> None:
    simulation = furor.Simulation("face-off")
    simulation.advance(0.1)
    assert set(simulation.acts) == {"", "charge"}
