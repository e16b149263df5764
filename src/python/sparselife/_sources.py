"""The `libraries=` argument."""

import os
from collections.abc import Iterable
from typing import TypeAlias

from . import _native


class OpenLibrary:
    """What `Library` is to the calls that take names, parts and recipes from it."""

    _raw: _native.Library


Source: TypeAlias = OpenLibrary | str | os.PathLike[str]
Libraries: TypeAlias = Source | Iterable[Source]


def opened(libraries: Libraries) -> list[_native.Library]:
    """A path is read at each call, and a `Library` only once."""
    if libraries == ():
        return []
    if isinstance(libraries, OpenLibrary | str | os.PathLike):
        libraries = [libraries]
    return [
        source._raw if isinstance(source, OpenLibrary) else _native.Library(source, None)
        for source in libraries
    ]
