"""From a sweep to a plot, and on to PedPy: how much does catching fear change an evacuation?

Usage: python contagion.py [FOLDER]. It needs matplotlib and pedpy, and writes `contagion.png`.
"""

import sys
from pathlib import Path

import furor
import matplotlib.pyplot as plt
import pandas as pd
import pedpy
from matplotlib.axes import Axes

# A hall with one door. A bang in a corner frightens only those near it.
HALL = {
    "duration": 70,
    "floor": {
        "walkable": {"rect": [0, 0, 20, 10]},
        "obstacles": [{"rect": [16, 0, 16.3, 4.3]}, {"rect": [16, 5.7, 16.3, 10]}],
    },
    "exit": [{"area": {"rect": [19.5, 0, 20, 10]}}],
    "crowd": [{"name": "guests", "count": 150, "area": {"rect": [0, 0, 14, 10]}, "goal": "stay"}],
    "event": [{"kind": "threat", "at": 1, "until": 4, "position": [1, 1], "radius": 6}],
}
DOOR = pedpy.MeasurementLine([(16.15, 4.3), (16.15, 5.7)])


def plot_sweep(table: pd.DataFrame, axes: Axes) -> None:
    """How many fled, against how catching fear is: the mean and range over the seeds."""
    for architecture, runs in table.groupby("architecture"):
        left = runs.groupby("emotion.contagion")["left"].agg(["mean", "min", "max"])
        axes.plot(left["mean"], marker="o", label=architecture)
        axes.fill_between(left.index, left["min"], left["max"], alpha=0.2)
    axes.set(xlabel="contagion", ylabel="people who fled, of 150", ylim=0)
    axes.legend(title="architecture")


def plot_one_run(scene: furor.Scene, folder: Path, paths: Axes, passings: Axes) -> None:
    """Record a run, and let PedPy draw its paths and count people through the door."""
    furor.Simulation(scene).finish(out=folder, every=0.1)
    trajectories = pedpy.load_trajectory(trajectory_file=folder / "trajectories.txt")
    floor = pedpy.WalkableArea(scene.floor)
    pedpy.plot_trajectories(traj=trajectories, walkable_area=floor, axes=paths, traj_width=0.3)
    paths.set(aspect="equal", title="5b, contagion 3")
    counts, _ = pedpy.compute_n_t(traj_data=trajectories, measurement_line=DOOR)
    pedpy.plot_nt(nt=counts, axes=passings, title="through the door")


def main(folder: Path) -> None:
    scene = furor.Scene.from_dict(HALL)
    vary = {"architecture": ["none", "5a", "5b"], "emotion.contagion": [0, 1, 2, 3]}
    table = furor.sweep(scene, vary, seeds=3, observe=False)
    print(table.pivot_table("left", "emotion.contagion", "architecture").round())

    figure, (fled, paths, passings) = plt.subplots(1, 3, figsize=(14, 4), layout="constrained")
    plot_sweep(table, fled)
    panic = furor.Scene(scene, architecture="5b", settings={"emotion.contagion": 3})
    plot_one_run(panic, folder, paths, passings)
    figure.savefig(folder / "contagion.png")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "contagion"))
