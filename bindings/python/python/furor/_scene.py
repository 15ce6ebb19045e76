"""Scenes: opened, written in code, changed, explained, and pickled with their files."""

from __future__ import annotations

import json
import os
import shutil
import tempfile
import warnings
import weakref
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from . import _native, _toml
from ._errors import refusal
from ._rule import Rule, unsendable

FilePath: TypeAlias = str | os.PathLike[str]
Settings: TypeAlias = Mapping[str, object]


@dataclass(frozen=True)
class Explanation:
    """Why a person feels as it does. `str` gives it in sentences."""

    #: What `furor explain --json` prints: `emotions`, `action`, `reasons` and more.
    data: dict[str, Any]
    #: The same as W3C PROV-JSON.
    provenance: dict[str, Any] = field(repr=False)
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


class Scene:
    """What happens in a run. It is checked when it is made, and never changes.

    `source` is a file, a built-in name or another scene. `architecture` is an id, a file or a
    `Rule`. `settings` sets any key, as in ``{"crowd.fans.count": 500, "architecture.pull": 0.3}``.
    `option` takes one of the scene's options, after all those.

    A pickled scene carries its plan, position and architecture files with it.
    """

    _native: _native.Scene
    #: Keeps the files of an unpickled scene for as long as any scene may read them.
    _folder: _Folder | None = None

    def __init__(
        self,
        source: FilePath | Scene,
        *,
        architecture: FilePath | int | Rule | None = None,
        mind: str | None = None,
        seed: int | None = None,
        settings: Settings | None = None,
        option: str | None = None,
    ) -> None:
        given = {key: thing for key, thing in (("mind", mind), ("seed", seed)) if thing is not None}
        pairs = [(key, _toml.value(thing)) for key, thing in {**(settings or {}), **given}.items()]
        # The architecture's fields come last, to be set on the one that is chosen.
        fields = [pair for pair in pairs if pair[0].startswith("architecture.")]
        keys = [pair for pair in pairs if pair not in fields]
        if isinstance(source, Scene):
            self._folder = source._folder
            native = source._native.with_settings(keys) if keys else source._native
        else:
            # Absolute, so that its files are still found after a change of directory.
            path = os.path.abspath(source) if os.path.isfile(source) else source
            native = _native.Scene.open(path, keys)
        if architecture is not None:
            chosen = architecture._native if isinstance(architecture, Rule) else str(architecture)
            native = native.with_architecture(chosen)
        native = native.with_settings(fields) if fields else native
        self._native = native if option is None else native.with_option(option)
        _warn_of_files(self._native, known=source._native if isinstance(source, Scene) else None)

    @staticmethod
    def from_text(text: str, path: FilePath = "scene.toml") -> Scene:
        """Read TOML as if it were the file at `path`, which need not exist."""
        native = _native.Scene.from_text(text, os.path.abspath(path))
        _warn_of_files(native, known=None)
        return wrap(native)

    @staticmethod
    def from_dict(keys: Settings, path: FilePath = "scene.toml") -> Scene:
        """The same, from the dict that `tomllib` would make of the file."""
        return Scene.from_text(_toml.lines(keys), path)

    @property
    def text(self) -> str:
        """Its TOML, settings included."""
        return self._native.text()

    @property
    def title(self) -> str:
        """Its title, or else its name."""
        return str(self._facts()["title"])

    @property
    def architecture(self) -> str:
        """The id of the architecture that a run starts under."""
        return str(self._facts()["architecture"])

    @property
    def mind(self) -> str:
        """The name of its mind."""
        return str(self._facts()["mind"])

    @property
    def seed(self) -> int:
        """Its seed."""
        return int(self._facts()["seed"])

    @property
    def duration(self) -> float:
        """The most seconds that a run lasts."""
        return float(self._facts()["duration"])

    @property
    def options(self) -> list[str]:
        """The names of its options."""
        return list(self._facts()["options"])

    @property
    def floor(self) -> str:
        """Where people can walk with every door open, as WKT for Shapely or PedPy.

        PedPy takes only a floor that hangs together, so pieces are joined by strips 1 mm wide.
        """
        return self.floor_of(next(iter(self.storeys)))

    @property
    def storeys(self) -> dict[str, float]:
        """The name and the height of each storey, the `[floor]` first."""
        return {name: round(height, 4) for name, height in self._native.storeys()}

    def floor_of(self, storey: str) -> str:
        """The same as `floor` for any storey. Its stairs are left out."""
        index = self._storey_index(storey)
        pieces = self._native.floor(index, False)
        if len(pieces) == 1:
            return f"POLYGON {_rings(pieces[0])}"
        return f"MULTIPOLYGON {_bracketed(map(_rings, self._native.floor(index, True)))}"

    def floor_pieces(self, storey: str | None = None) -> list[str]:
        """Each piece of the `[floor]`, or of a storey, as a WKT polygon of its own."""
        index = 0 if storey is None else self._storey_index(storey)
        return [f"POLYGON {_rings(rings)}" for rings in self._native.floor(index, False)]

    def _storey_index(self, storey: str) -> int:
        if storey not in self.storeys:
            raise refusal(f"unknown storey `{storey}`", "take a name from `Scene.storeys`")
        return list(self.storeys).index(storey)

    def explain(self, person: int, at: float) -> Explanation:
        """Say why a person feels as it does at a moment. It runs the scene to then."""
        data, text, provenance = self._native.explain(person, at)
        return Explanation(json.loads(data), json.loads(provenance), text)

    def _facts(self) -> Any:
        return json.loads(self._native.facts())

    def __repr__(self) -> str:
        return f"<furor.Scene {self.title!r}, {self.architecture}, {self.mind}, seed {self.seed}>"

    def __reduce__(self) -> tuple[Callable[..., Scene], tuple[object, ...]]:
        return unpack, (pack(self._native),)


def pack(native: _native.Scene) -> list[tuple[str, bytes]]:
    """A scene and the files that it reads, for another process."""
    if json.loads(native.facts())["has_rule"]:
        raise unsendable()
    return native.files()


def _warn_of_files(native: _native.Scene, known: _native.Scene | None) -> None:
    for message, is_of_encoding in native.warnings():
        if known is None or (message, is_of_encoding) not in known.warnings():
            warnings.warn(message, UnicodeWarning if is_of_encoding else UserWarning, stacklevel=3)


def _rings(rings: list[list[list[float]]]) -> str:
    return _bracketed(_bracketed(f"{x!r} {y!r}" for x, y in ring) for ring in rings)


def _bracketed(parts: Iterable[str]) -> str:
    return f"({', '.join(parts)})"


def wrap(native: _native.Scene, beside: Scene | None = None) -> Scene:
    """A scene for a compiled one, which may read the files of the scene `beside`."""
    scene = Scene.__new__(Scene)
    scene._native = native
    scene._folder = beside._folder if beside else None
    return scene


class _Folder:
    """A temporary folder that goes when nothing refers to it."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="furor-"))
        weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)


def unpack(files: list[tuple[str, bytes]]) -> Scene:
    """The scene that these files hold; it is the first."""
    folder = _Folder()
    for name, contents in files:
        (folder.path / name).parent.mkdir(parents=True, exist_ok=True)
        (folder.path / name).write_bytes(contents)
    scene = Scene(folder.path / files[0][0])
    scene._folder = folder
    return scene
