"""Python values as TOML, which is how the library takes settings, commands and scenes."""

import json
import os
from collections.abc import Iterable, Mapping

import numpy as np

from ._errors import refusal


def value(thing: object) -> str:
    """One value, on one line. NumPy's numbers and arrays count as Python's own."""
    match thing:
        case np.generic() | np.ndarray():
            return value(thing.tolist())
        case bool():
            return str(thing).lower()
        case int() | float():
            return str(thing)
        case str() | os.PathLike():
            # JSON's escapes are TOML's too, but for DEL, which JSON leaves bare.
            return json.dumps(os.fspath(thing), ensure_ascii=False).replace("\x7f", r"\u007f")
        case Mapping():
            return "{ " + ", ".join(lines(thing)) + " }"
        case Iterable() if not isinstance(thing, bytes):
            return "[" + ", ".join(map(value, thing)) + "]"
    raise refusal(f"a scene cannot hold {thing!r}", "give a number, text, a list or a dict")


def lines(table: Mapping[str, object]) -> list[str]:
    """A line for each key. One that is None is left out, and so keeps its default."""
    return [f"{_key(key)} = {value(thing)}" for key, thing in table.items() if thing is not None]


def _key(key: str) -> str:
    is_bare = isinstance(key, str) and key.isascii() and key.isidentifier()
    return key if is_bare else value(str(key))
