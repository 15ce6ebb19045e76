"""A crowd simulator whose people feel.

>>> import furor
>>> simulation = furor.Simulation("titanic", architecture="4a")
>>> simulation.advance(10)
>>> simulation.emotions.shape
(23, 4)
"""

from . import _native
from ._errors import Error, InputError
from ._experiments import compare, options, sweep
from ._rule import TRAITS, Rule, Tick
from ._scene import Explanation, Scene
from ._simulation import EMOTIONS, Simulation

__version__ = _native.VERSION

#: The names of the built-in scenes, of the control and the paper's eight, and of the minds.
SCENES, ARCHITECTURES, MINDS = (tuple(names) for names in _native.built_in())
#: Every architecture that has an id: those nine, `overlay`, and the models of contagion.
ALL_ARCHITECTURES = tuple(_native.catalogue())

__all__ = [
    "ALL_ARCHITECTURES",
    "ARCHITECTURES",
    "EMOTIONS",
    "MINDS",
    "SCENES",
    "TRAITS",
    "Error",
    "Explanation",
    "InputError",
    "Rule",
    "Scene",
    "Simulation",
    "Tick",
    "compare",
    "options",
    "sweep",
]
