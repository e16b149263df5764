"""Collections of named patterns."""

from __future__ import annotations

import builtins
import functools
import os
from collections.abc import Callable, Iterator, Mapping
from typing import Literal

from . import _native
from ._pattern import Pattern, unwrap, wrap
from ._reports import Row, many
from ._sources import OpenLibrary


class Library(OpenLibrary, Mapping[str, Pattern]):
    """Patterns by name. Letter case, spaces and punctuation in a name make no difference."""

    __module__ = "sparselife"

    def __init__(
        self, path: str | os.PathLike[str] | None = None, *, axes: Literal["xy", "yx"] | None = None
    ) -> None:
        """Reads a JSON library of any shape, a list of apgcodes, a lexicon, a folder or a zip.

        With no path it has the presets.
        """
        self._raw = _native.Library(path, axes)
        self._names = self._raw.names()
        self._path = None if path is None else os.path.abspath(path)
        self._axes = axes

    def list(
        self,
        search: str = "",
        *,
        identify: bool = False,
        kind: str | None = None,
        period: int | None = None,
        speed: str | None = None,
        does: str | None = None,
        gliders: int | None = None,
    ) -> builtins.list[Row]:
        """The rows of `sparselife list --json`, whose options the arguments are.

        For example: `list("gun")`, `list(kind="oscillator", period=15)`, `list(speed="c/5")` or
        `list(does="reflector 90")`.
        """
        wanted = {
            "search": search,
            "identify": identify,
            "kind": kind,
            "period": period,
            "speed": speed,
            "does": does,
            "gliders": gliders,
        }
        return many(Row, self._raw.rows(wanted))

    def __getitem__(self, name: str) -> Pattern:
        return wrap(self._raw.get(name))

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return f"<Library of {len(self):,} patterns: {self._path or 'the presets'}>"

    def __reduce__(self) -> tuple[Callable[..., Library], tuple[str | None]]:
        # Another process reads the file again.
        return functools.partial(Library, axes=self._axes), (self._path,)


def add_to_library(path: str | os.PathLike[str], patterns: Mapping[str, Pattern]) -> None:
    """Adds patterns under these names to a JSON library, which is made if need be.

    Processes take turns, so none loses what another adds. A namesake is replaced, with a warning.
    """
    _native.add_to_library(path, [(name, unwrap(pattern)) for name, pattern in patterns.items()])
