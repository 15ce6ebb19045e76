"""A crowd simulator whose people feel.

>>> import furor
>>> simulation = furor.Simulation("titanic", architecture="4a")
>>> simulation.advance(10)
>>> simulation.emotions.shape
(23, 4)
"""

from . import _native
from ._errors import Error, InputError
from ._experiments import compare, sweep
from ._scene import Explanation, Scene
from ._simulation import EMOTIONS, Simulation

__version__ = _native.VERSION

#: The names of the built-in scenes, architectures and minds.
SCENES, ARCHITECTURES, MINDS = (tuple(names) for names in _native.built_in())

__all__ = [
    "ARCHITECTURES",
    "EMOTIONS",
    "MINDS",
    "SCENES",
    "Error",
    "Explanation",
    "InputError",
    "Scene",
    "Simulation",
    "compare",
    "sweep",
]
