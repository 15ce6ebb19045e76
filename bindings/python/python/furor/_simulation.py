"""One run of a scene, with its people as NumPy arrays."""

from __future__ import annotations

import json
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from . import _native, _toml
from ._errors import refusal
from ._rule import Floats, Rule
from ._scene import Explanation, FilePath, Scene, Settings, wrap

#: The columns of `Simulation.emotions`.
EMOTIONS = ("fear", "anger", "joy", "sadness")


class Simulation:
    """One run. `architecture`, `mind`, `seed` and `settings` change the scene, as for `Scene`.

    `observe=False` skips the quality measures, `endless=True` ignores the scene's duration, and
    `walks=False` leaves movement to `place`. Results do not depend on `threads`.

    Each array is a fresh copy, with a row for everyone on the floor in order of id. Other threads
    run while it steps, but only one may use a simulation at a time.
    """

    def __init__(
        self,
        scene: FilePath | Scene,
        architecture: FilePath | int | Rule | None = None,
        mind: str | None = None,
        seed: int | None = None,
        *,
        settings: Settings | None = None,
        observe: bool = True,
        endless: bool = False,
        walks: bool = True,
        threads: int | None = None,
    ) -> None:
        #: The scene that it started from.
        self.scene = Scene(
            scene, architecture=architecture, mind=mind, seed=seed, settings=settings
        )
        self._native = _native.Simulation(self.scene._native, observe, endless, walks, threads)

    @property
    def time(self) -> float:
        """Simulated seconds so far."""
        return self._native.time()

    @property
    def finished(self) -> bool:
        """Whether the time is up, everyone has left, or an `end` event has fired."""
        return self._native.is_finished()

    def advance(self, seconds: float) -> None:
        """Advance by a time span, or to the end. After Ctrl-C it can go on where it stopped."""
        self._native.advance(seconds)

    def finish(
        self, out: FilePath | None = None, every: float = 0.5, *, inner_life: bool = False
    ) -> dict[str, Any]:
        """Run to the end, and give the summary.

        `out` records it as `furor run --out` does, and `inner_life` adds what `--inner-life` does.
        """
        if inner_life and out is None:
            raise refusal("`inner_life` has no recording to go into", "name a folder as `out`")
        return dict(json.loads(self._native.finish(out, every, inner_life)))

    def summary(self) -> dict[str, Any]:
        """The results so far, as `furor run --json` prints them."""
        return dict(json.loads(self._native.summary()))

    def objectives(self) -> list[dict[str, Any]]:
        """Each objective as it stands: `status`, `nearness`, and in words `task` and `now`."""
        return list(json.loads(self._native.objectives()))

    def act_log(self) -> list[dict[str, Any]]:
        """Each act and announcement so far: whom it reached and what it changed, also as `text`."""
        return [{**record, "text": text} for text, record in json.loads(self._native.act_log())]

    def harms(self) -> list[dict[str, Any]]:
        """Whom attackers have put down so far, with when and where."""
        harms = json.loads(self._native.harms())
        return [{**harm, "storey": str(self._storey_names[harm["storey"]])} for harm in harms]

    def command(self, kind: str, **keys: object) -> None:
        """Do what an `[[event]]` with these keys would. One that is refused changes nothing.

        For instance, ``command("threat", position=(5, 5))`` or ``command("remove", people=[3])``.
        """
        self._native.command(_toml.lines({"kind": kind, **keys}))

    def add(self, crowd: str, position: ArrayLike, storey: str | None = None) -> int:
        """Add a person like those of a crowd, and give its id."""
        return self._native.add(crowd, _points(position, (2,)).tolist(), storey)

    def place(self, ids: ArrayLike, positions: ArrayLike) -> None:
        """Put people where you have moved them. If any id or point is refused, nobody moves."""
        people = np.asarray(ids)
        if people.ndim != 1 or (people.size and people.dtype.kind not in "iu"):
            raise refusal("`ids` is not a list of whole numbers", "take them from `Simulation.ids`")
        self._native.place(people.tolist(), _points(positions, (len(people), 2)).tobytes())

    def snapshot(self) -> Simulation:
        """A copy that goes on exactly as this run would. `copy.copy` gives the same."""
        twin = Simulation.__new__(Simulation)
        twin.restore(self)
        return twin

    def restore(self, snapshot: Simulation) -> None:
        """Go back to a snapshot, which can be used again."""
        self.__dict__ = {**snapshot.__dict__, "_native": snapshot._native.copy()}

    def replay(self) -> Scene:
        """The scene with every command so far as an event. Running it gives this run again."""
        return wrap(self._native.replay(), self.scene)

    def explain(self, person: int, at: float | None = None) -> Explanation:
        """Say why a person feels and acts so, now or `at` another moment. It replays the run."""
        at = self.time if at is None else at
        # An endless run may be past the scene's own end.
        longer = {"duration": self.time} if self.time > self.scene.duration else {}
        return Scene(self.replay(), settings=longer).explain(person, at)

    @property
    def ids(self) -> NDArray[np.int64]:
        """Each person's id, which never changes."""
        return self._numbers("id").astype(np.int64)

    @property
    def crowds(self) -> NDArray[np.str_]:
        """The name of each person's crowd."""
        return self._crowd_names[self._numbers("crowd").astype(np.intp)]

    @property
    def positions(self) -> Floats:
        """Metres, in the scene's coordinates; shape (people, 2)."""
        return self._numbers("position").reshape(-1, 2)

    @property
    def storeys(self) -> NDArray[np.str_]:
        """The name of each person's storey; on a stair, the nearer one."""
        return self._storey_names[self._numbers("storey").astype(np.intp)]

    @property
    def heights(self) -> Floats:
        """The level of the ground under each person, in metres."""
        return self._numbers("height")

    @property
    def velocities(self) -> Floats:
        """Metres a second; shape (people, 2)."""
        return self._numbers("velocity").reshape(-1, 2)

    @property
    def wished_velocities(self) -> Floats:
        """The velocities that people would have if nobody were in their way."""
        return self._numbers("wished_velocity").reshape(-1, 2)

    @property
    def densities(self) -> Floats:
        """People per square metre around each person."""
        return self._numbers("density")

    @property
    def pressures(self) -> Floats:
        """How hard others press on each person, from 0 (untouched) to 1 (a crush)."""
        return self._numbers("pressure")

    @property
    def emotions(self) -> Floats:
        """The fear, anger, joy and sadness that people feel, from 0 to 1; shape (people, 4)."""
        return self._numbers("emotions").reshape(-1, 4)

    @property
    def expressions(self) -> Floats:
        """What they show, which need not be what they feel; shape (people, 4)."""
        return self._numbers("expression").reshape(-1, 4)

    @property
    def actions(self) -> NDArray[np.str_]:
        """What each is doing, such as "walk" or "flee"."""
        return np.array(self._native.actions(), dtype=np.str_)

    @property
    def bodies(self) -> NDArray[np.str_]:
        """Each one's kind of body, such as "adult" or "wheelchair"."""
        return np.array(self._native.bodies(), dtype=np.str_)

    @property
    def acts(self) -> NDArray[np.str_]:
        """The act that each has just done to others, such as "taunt"; empty if none."""
        return np.array(self._native.acts(), dtype=np.str_)

    @property
    def groups(self) -> NDArray[np.int64]:
        """The id of each person's group; -1 for someone alone."""
        return self._numbers("group").astype(np.int64)

    @property
    def leaders(self) -> NDArray[np.bool_]:
        """Whether each leads a group."""
        return self._numbers("leader").astype(np.bool_)

    @property
    def waiting(self) -> NDArray[np.bool_]:
        """Whether each is held up: in a queue, at a shut door, or by stewards."""
        return self._numbers("waiting").astype(np.bool_)

    @property
    def safe(self) -> NDArray[np.bool_]:
        """Whether each is in a safe zone that is meant for it."""
        return self._numbers("safe").astype(np.bool_)

    def people(self) -> pd.DataFrame:
        """Everyone on the floor now, with the columns of `agents.csv`."""
        x, y = self.positions.T
        groups = pd.Series(self.groups, dtype="Int64")
        has_storeys = len(self._storey_names) > 1
        return pd.DataFrame(
            {
                "time": self.time,
                "id": self.ids,
                "crowd": self.crowds,
                "x": x,
                "y": y,
                "group": groups.where(groups >= 0),
                "leader": self.leaders,
                **dict(zip(EMOTIONS, self.emotions.T, strict=True)),
                "action": self.actions,
                **({"storey": self.storeys, "z": self.heights} if has_storeys else {}),
            }
        )

    def inner_life(self) -> pd.DataFrame:
        """Each mind's own state and memory now, with the columns of `inner_life.csv`."""
        table = pd.DataFrame(self._native.readings(), columns=["id", "name", "value", "text"])
        table.insert(0, "time", self.time)
        return table.astype({"id": np.int64, "value": np.float64})

    @cached_property
    def _crowd_names(self) -> NDArray[np.str_]:
        return np.array(self.scene._native.crowds())

    @cached_property
    def _storey_names(self) -> NDArray[np.str_]:
        return np.array(list(self.scene.storeys))

    def _numbers(self, column: str) -> Floats:
        return np.frombuffer(self._native.numbers(column), dtype=np.float64)

    def __copy__(self) -> Simulation:
        return self.snapshot()

    def __deepcopy__(self, memo: object) -> Simulation:
        return self.snapshot()

    def __repr__(self) -> str:
        return f"<furor.Simulation of {self.scene.title!r} at {self.time:g} s>"


def _points(given: ArrayLike, shape: tuple[int, ...]) -> Floats:
    points = np.asarray(given, dtype=np.float64)
    if points.shape != shape and (points.size or shape[0]):
        cause = f"the positions have the shape {points.shape}, not {shape}"
        raise refusal(cause, "give an x and a y for each person")
    return points
