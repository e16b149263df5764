"""The command line's JSON reports, as dictionaries whose keys are also attributes."""

from collections import Counter
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar


class Bounds(NamedTuple):
    """A rectangle: its top-left cell and its size."""

    x: int
    y: int
    width: int
    height: int


class Report(dict[str, Any]):
    """A dictionary that equals the command line's JSON, and whose keys are also attributes.

    As an attribute, a key that the JSON leaves out is None.
    """

    __slots__ = ()
    #: The classes of the reports within it, by their keys.
    _inner: ClassVar[dict[str, "type[Report]"]] = {}

    if not TYPE_CHECKING:

        def __getattr__(self, key: str) -> Any:
            if key in self or key in type(self).__annotations__:
                return self.get(key)
            raise AttributeError(f"{type(self).__name__} has no attribute {key!r}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *type(self).__annotations__]


R = TypeVar("R", bound=Report)


def one(kind: type[R], keys: dict[str, Any]) -> R:
    report = kind(keys)
    for key, inner in kind._inner.items():
        if value := keys.get(key):
            report[key] = many(inner, value) if isinstance(value, list) else one(inner, value)
    return report


def many(kind: type[R], rows: list[dict[str, Any]]) -> list[R]:
    return [one(kind, keys) for keys in rows]


class Statistics(Report):
    """The figures of a pattern that repeats."""

    __slots__ = ()
    min_population: int
    max_population: int
    heat: float
    mod: int
    rotor: int | None
    stator: int | None
    volatility: float | None
    strict_volatility: float | None


class Emission(Report):
    """The ships that a gun or a rake puts out in one direction in each period."""

    __slots__ = ()
    name: str | None
    name_source: str | None
    apgcode: str | None
    dx: int
    dy: int
    count: int


class Identity(Report):
    """What a pattern is, with the keys of `sparselife identify --json`."""

    __slots__ = ()
    _inner: ClassVar[dict[str, type[Report]]] = {"statistics": Statistics, "emits": Emission}
    kind: str
    period: int | None
    dx: int | None
    dy: int | None
    apgcode: str | None
    name: str | None
    name_source: str | None
    growth: int | float | None
    emits: list[Emission] | None
    lifespan: int | None
    statistics: Statistics | None
    trend: str | None
    parts: "list[Identity] | None"


Identity._inner["parts"] = Identity


class Place(Report):
    """Where and how a copy of a part lies: the top-left corner of its box, and its look."""

    __slots__ = ()
    x: int
    y: int
    orientation: str
    phase: int


class Row(Report):
    """An entry of a library, with the keys of `sparselife list --json`."""

    __slots__ = ()
    name: str
    category: str | None
    population: int
    width: int
    height: int
    rule: str
    author: str | None
    description: str | None
    aliases: list[str]
    kind: str | None
    period: int | None
    dx: int | None
    dy: int | None
    apgcode: str | None
    gliders: int | None


class Tally(Report):
    """So many objects of one kind. In a search, `seeds` has the first soups that leave one."""

    __slots__ = ()
    apgcode: str
    name: str | None
    count: int
    seeds: list[str] | None


class LongLife(Report):
    """A soup that takes long to settle."""

    __slots__ = ()
    seed: str
    lifespan: int


class Stretch(Report):
    """Soups of one root whose numbers follow each other."""

    __slots__ = ()
    root: str
    first: int
    soups: int


class Haul(Report):
    """What some soups have left, with the keys of `sparselife search --json`."""

    __slots__ = ()
    _inner: ClassVar[dict[str, type[Report]]] = {
        "ranges": Stretch,
        "objects": Tally,
        "longest_lived": LongLife,
    }
    format: str
    version: int
    root: str | None
    rule: str
    symmetry: str
    soups: int
    ranges: list[Stretch]
    objects: list[Tally]
    longest_lived: list[LongLife]

    def census(self) -> Counter[str]:
        """How many there are of each apgcode."""
        return Counter({tally.apgcode: tally.count for tally in self.objects})


class PartCount(Report):
    """So many parts of one kind."""

    __slots__ = ()
    name: str
    count: int


class Step(Report):
    """One step of a recipe: when it starts, its gliders, and what it leaves."""

    __slots__ = ()
    generation: int
    gliders: int
    apgcode: str | None
    source: str


class BuildReport(Report):
    """The whole JSON of `gun`, `route` or `synthesize`."""

    __slots__ = ()
    _inner: ClassVar[dict[str, type[Report]]] = {"parts": PartCount, "steps": Step}
    rle: str
