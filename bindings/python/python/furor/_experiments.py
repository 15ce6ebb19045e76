"""Comparisons, options and sweeps, as pandas tables with a row for each run."""

from __future__ import annotations

import io
import json
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import pandas as pd

from . import _native, _toml
from ._cluster import Conduct, sweep_on
from ._errors import refusal
from ._rule import Rule
from ._scene import FilePath, Scene

if TYPE_CHECKING:
    from distributed import Client


def compare(
    scene: FilePath | Scene,
    architectures: Iterable[FilePath | int | Rule] | None = None,
    seeds: int = 10,
    *,
    fields: Mapping[str, object] | None = None,
    curves: bool | Iterable[float] = False,
    matched_at: Iterable[float] = (),
    same_paths: bool = False,
    observe: bool = True,
    out: FilePath | None = None,
    threads: int | None = None,
) -> pd.DataFrame:
    """Run a scene under several architectures (by default all nine), each on the same seeds.

    The table is `results.csv`. Its ``attrs["findings"]`` is what `furor compare --json` prints,
    with the means and their intervals. `out` also writes the report to a folder.

    `fields`, such as ``{"pull": 0.3}``, are set on each architecture that has them. `curves` also
    runs each at other strengths, ours or those that it lists, and compares the curves where their
    consistency is `matched_at` the same levels. The findings then have `curves` and `matched`.
    """
    chosen = _native.built_in()[1] if architectures is None else architectures
    strengths = [] if isinstance(curves, bool) else list(curves)
    levels = list(matched_at)
    csv, findings = _native.compare(
        Scene(scene)._native,
        _texts("architectures", chosen),
        [(key, _toml.value(value)) for key, value in (fields or {}).items()],
        None if curves is False and not levels else (strengths, levels),
        same_paths,
        Conduct(seeds, observe, out, threads),
    )
    return _table_with(csv, findings)


def options(
    scene: FilePath | Scene,
    seeds: int = 10,
    *,
    out: FilePath | None = None,
    threads: int | None = None,
) -> pd.DataFrame:
    """Run a scene as it is and with each of its options, on the same seeds.

    The table is `results.csv`, whose column `option` is "baseline" for the scene as it is. Its
    ``attrs["findings"]`` is what `furor options --json` prints: the `answer` in words, and each
    option's means, intervals and differences. `out` also writes the report to a folder.
    """
    return _table_with(*_native.options(Scene(scene)._native, Conduct(seeds, False, out, threads)))


def sweep(
    scene: FilePath | Scene,
    vary: Mapping[str, Iterable[object]] | None = None,
    seeds: int = 10,
    client: Client | None = None,
    *,
    observe: bool = True,
    out: FilePath | None = None,
    threads: int | None = None,
) -> pd.DataFrame:
    """Run every combination of the values in `vary`, each on the same seeds.

    A key is one of the scene's, `mind`, `architecture` or `architecture.FIELD`. The table is
    `results.csv`, with the first key changing slowest and the seed fastest. `out` also writes the
    report to a folder, where a sweep that was stopped resumes. An architecture that lacks a varied
    field is run once, with that cell empty.

    With a Dask `client`, each run is a task on `threads` threads (by default one). The table is
    the same but for its timings.
    """
    if client is not None and out is not None:
        raise refusal("a sweep on a cluster cannot write to `out`", "save its table with `to_csv`")
    scene = Scene(scene)
    varied = [(key.strip(), _texts(key, values)) for key, values in (vary or {}).items()]
    conduct = Conduct(seeds, observe, out, threads)
    whole = _native.Sweep(scene._native, varied, conduct)
    return _table(whole.run() if client is None else sweep_on(client, whole, conduct))


def _texts(key: str, values: Iterable[object]) -> list[str | _native.Rule]:
    """Values as they would be typed after `--vary`; a rule is left as it is."""
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise refusal(f"`{key}` needs a list of values", f"write [{values!r}]")

    def text(one: object) -> str | _native.Rule:
        if not isinstance(one, Rule):
            return (
                os.fspath(one).strip() if isinstance(one, str | os.PathLike) else _toml.value(one)
            )
        if key not in ("architecture", "architectures"):
            raise refusal(f"a rule is no value for `{key}`", "vary `architecture` over it")
        return one._native

    return [text(one) for one in values]


def _table_with(csv: str, findings: str) -> pd.DataFrame:
    table = _table(csv)
    table.attrs["findings"] = json.loads(findings)
    return table


def _table(csv: str) -> pd.DataFrame:
    return pd.read_csv(
        io.StringIO(csv),
        # Architecture 2 and a digest of digits alone are names, and only an empty cell is missing.
        dtype=dict.fromkeys(["architecture", "mind", "digest", "outcome", "option"], str),
        keep_default_na=False,
        na_values=[""],
    )
