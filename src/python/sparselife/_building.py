"""Guns, routes and recipes. Each is a pattern that also has the keys of its command's JSON."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from . import _native
from ._pattern import Pattern, unwrap, wrap
from ._reports import BuildReport, PartCount, Step, one
from ._sources import Libraries, opened


class Built(Pattern):
    """A pattern that sparselife has built, and has proved by running it."""

    __slots__ = ("_report",)
    _report: BuildReport

    @property
    def report(self) -> BuildReport:
        """All of its command's JSON."""
        return self._report

    if not TYPE_CHECKING:

        def __getattr__(self, key: str) -> Any:
            if key not in type(self).__annotations__ or key.startswith("_"):
                raise AttributeError(f"{type(self).__name__} has no attribute {key!r}")
            return self._report[key]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *type(self).__annotations__]

    def __reduce__(self) -> tuple[Callable[..., Pattern], tuple[Any, ...]]:
        return _with_report, (type(self), wrap(self._raw), self._report)


class Gun(Built):
    """A glider gun that is already running."""

    __slots__ = ()
    period: int
    width: int
    height: int
    parts: list[PartCount]


class Route(Built):
    """A scene with the parts that take its glider or stream to a goal."""

    __slots__ = ()
    arrival: int
    spacing: int | None
    parts: list[PartCount]


class Recipe(Built):
    """Gliders that come from infinitely far, and after `generations` have left just one thing."""

    __slots__ = ()
    gliders: int
    generations: int
    source: str
    steps: list[Step]

    @property
    def apgcode(self) -> str | None:
        """Catagolue's code for what it makes."""
        code: str | None = self._report["apgcode"]
        return code


B = TypeVar("B", bound=Built)


def _with_report(kind: type[B], pattern: Pattern, report: BuildReport) -> B:
    built = object.__new__(kind)
    built._raw, built._report = pattern._raw, report
    return built


def _built(kind: type[B], answer: tuple[_native.Pattern, dict[str, Any]]) -> B:
    raw, report = answer
    return _with_report(kind, wrap(raw), one(BuildReport, report))


def gun(period: int, *, libraries: Libraries = ()) -> Gun:
    """Builds a glider gun of any period from 78 to 10**12.

    A shorter period is looked for among the presets and the libraries.
    """
    return _built(Gun, _native.gun(str(operator.index(period)), opened(libraries)))


def route(
    scene: Pattern | str, to: Pattern | str, *, any_time: bool = False, libraries: Libraries = ()
) -> Route:
    """Adds parts to a scene, so that its glider or stream arrives at a place and a time.

    `to` is one glider, whose position and `generation` say where and when. With `any_time`, only
    its lane counts. If there is no route, BuildError says why.
    """
    return _built(Route, _native.route(unwrap(scene), unwrap(to), any_time, opened(libraries)))


def synthesize(
    pattern: Pattern | str, *, search_time: float | None = None, libraries: Libraries = ()
) -> Recipe:
    """Makes an object or a constellation from gliders, in its place, orientation and phase.

    If no recipe is known, it searches collisions of three gliders for `search_time` seconds.
    """
    return _built(Recipe, _native.synthesize(unwrap(pattern), search_time, opened(libraries)))
