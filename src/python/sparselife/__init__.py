"""Conway's Game of Life on an unbounded plane: run, name, search and build patterns.

>>> import sparselife as sl
>>> sl.Pattern("gosper glider gun").advanced(10**12).population
166666666713
>>> sl.Pattern("bo$2bo$3o!").identify().apgcode
'xq4_153'
"""

from ._building import Gun, Recipe, Route, gun, route, synthesize
from ._errors import (
    BuildError,
    Error,
    FileError,
    InputError,
    LimitError,
    MissingFileError,
    OutOfMemoryError,
    PatternWarning,
    UnknownNameError,
)
from ._library import Library, add_to_library
from ._native import VERSION as _VERSION
from ._pattern import ORIENTATIONS, Engine, Orientation, Pattern, load, random, soup
from ._picture import Picture
from ._reports import Bounds, Haul, Identity, Place, Report, Row
from ._searching import Collision, collide, search
from ._settings import memory_limit, set_memory_limit, set_progress, set_rule_folders, set_threads

__version__ = _VERSION

__all__ = [
    "ORIENTATIONS",
    "Bounds",
    "BuildError",
    "Collision",
    "Engine",
    "Error",
    "FileError",
    "Gun",
    "Haul",
    "Identity",
    "InputError",
    "Library",
    "LimitError",
    "MissingFileError",
    "Orientation",
    "OutOfMemoryError",
    "Pattern",
    "PatternWarning",
    "Picture",
    "Place",
    "Recipe",
    "Report",
    "Route",
    "Row",
    "UnknownNameError",
    "add_to_library",
    "collide",
    "gun",
    "load",
    "memory_limit",
    "random",
    "route",
    "search",
    "set_memory_limit",
    "set_progress",
    "set_rule_folders",
    "set_threads",
    "soup",
    "synthesize",
]
