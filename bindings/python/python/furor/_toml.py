"""Python values as TOML. They are made plain here, and written by the compiled half."""

import os
from collections.abc import Iterable, Mapping

import numpy as np

from . import _native
from ._errors import refusal


def value(thing: object) -> str:
    """One value. NumPy's numbers and arrays count as Python's own."""
    return _native.toml_value(_plain(thing))


def lines(table: Mapping[str, object]) -> str:
    """A line for each key. One that is None is left out, and so keeps its default."""
    return _native.toml_lines(_plain_table(table))


def _plain(thing: object) -> object:
    match thing:
        case np.generic() | np.ndarray():
            return _plain(thing.tolist())
        case bool() | int() | float():
            return thing
        case str() | os.PathLike():
            return os.fspath(thing)
        case Mapping():
            return _plain_table(thing)
        case Iterable() if not isinstance(thing, bytes):
            return list(map(_plain, thing))
    raise refusal(f"a scene cannot hold {thing!r}", "give a number, text, a list or a dict")


def _plain_table(table: Mapping[str, object]) -> dict[str, object]:
    return {str(key): _plain(thing) for key, thing in table.items() if thing is not None}
