"""`Pattern`, and the ways to get one."""

from __future__ import annotations

import os
import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _arrays, _native
from ._picture import Look, Picture, draw, spelt
from ._reports import Bounds, Identity, Place, one
from ._sources import Libraries, opened

if TYPE_CHECKING:
    from numpy import uint8
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Self, Unpack

Orientation: TypeAlias = Literal[
    "identity", "rot90", "rot180", "rot270", "flip_x", "flip_y", "swap_xy", "swap_xy_flip"
]
Engine: TypeAlias = Literal["auto", "cells", "tiles", "hashlife", "streams"]

ORIENTATIONS: tuple[Orientation, ...] = (
    "identity",
    "rot90",
    "rot180",
    "rot270",
    "flip_x",
    "flip_y",
    "swap_xy",
    "swap_xy_flip",
)

#: A notebook's picture of a pattern is at most this many pixels across.
_LARGEST_SHOWN = 900
#: Macrocell stores a repeated region once, and RLE is shorter for few cells.
_MOST_CELLS_PICKLED_AS_RLE = 100_000


class Pattern:
    """Cells with their rule, at a generation. It cannot be changed: each method gives a new one.

    x grows rightward and y downward. Two patterns are equal if their cells and their rule are,
    whatever their generations and names.

    `a | b`, `a & b`, `a ^ b` and `a - b` combine the cells, and keep the generation and the
    description of `a`. `a <= b` says whether every live cell of `a` is alive in `b`.
    `(x, y) in a` says whether a cell is alive, and `a[x, y]` is its state.
    """

    __module__ = "sparselife"
    __slots__ = ("_raw",)
    _raw: _native.Pattern

    def __new__(
        cls,
        source: str | bytes | Pattern | Iterable[Sequence[int]] = (),
        rule: str | None = None,
    ) -> Self:
        """Reads the text of any pattern file, an apgcode, a preset's name or a link.

        It also takes cells, as `(x, y)` or `(x, y, state)`. `rule` takes the place of the
        pattern's own, and may name a grid: "B36/S23", "LifeHistory", "B3/S23:T100,100".
        """
        pattern = object.__new__(cls)
        pattern._raw = _read(source, rule)
        return pattern

    @staticmethod
    def from_numpy(array: ArrayLike, rule: str | None = None, *, x: int = 0, y: int = 0) -> Pattern:
        """The pattern whose states are `array[row, column]`, with its first cell at (x, y)."""
        return wrap(_arrays.from_numpy(array, _native.read(None, rule), x, y))

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._raw.population()

    @property
    def bounds(self) -> Bounds | None:
        """The smallest rectangle around the live cells, or None if there are none."""
        bounds = self._raw.bounds()
        return bounds and Bounds._make(bounds)

    @property
    def generation(self) -> int:
        """The generation that the cells belong to."""
        return self._raw.generation()

    @property
    def rule(self) -> str:
        """The rule, with its grid if that is bounded, as in "B3/S23:T30,20"."""
        return self._raw.rule()

    @property
    def name(self) -> str | None:
        """What its file or library calls it. `identify().name` is what it is known as."""
        return self._raw.description()[0]

    @property
    def author(self) -> str | None:
        """Who found or built it."""
        return self._raw.description()[1]

    @property
    def comments(self) -> tuple[str, ...]:
        """The lines of its description."""
        return tuple(self._raw.description()[2])

    @property
    def apgcode(self) -> str | None:
        """Catagolue's code for it, or None if it does not repeat."""
        return self.identify().apgcode

    @property
    def rle(self) -> str:
        """The text of an RLE file, with the position and the generation."""
        return _native.write(self._raw, "rle")

    def to_text(self, format: Literal["rle", "cells", "lif", "mc"]) -> str:
        """The text of a file with this extension."""
        return _native.write(self._raw, format)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Saves it as .rle, .cells, .lif, .mc or .json, each also with .gz.

        The old file is replaced at once or not at all. A library of several patterns is refused.
        """
        _native.save(self._raw, path)

    def cells(self) -> Iterator[tuple[int, int]]:
        """Yields (x, y) for each live cell, in reading order. They are never all held at once."""
        reader = _native.CellReader(self._raw, True)
        while cells := reader.read():
            yield from cells

    def states(self) -> Iterator[tuple[int, int, int]]:
        """Yields (x, y, state) for each cell that is not in state 0, in reading order."""
        reader = _native.CellReader(self._raw, False)
        while cells := reader.read():
            yield from ((x, y, self._raw.state(x, y)) for x, y in cells)

    def to_numpy(self, region: tuple[int, int, int, int] | None = None) -> NDArray[uint8]:
        """The states as `array[row, column]`, within `bounds` or within (x, y, width, height)."""
        return _arrays.to_numpy(self._raw, region)

    def shifted(self, dx: int, dy: int) -> Pattern:
        """Moves it right and down. On a torus it goes round, and it cannot cross a dead edge."""
        return wrap(self._raw.shifted(dx, dy))

    def moved_to(self, x: int, y: int) -> Pattern:
        """Moves it so that the top-left corner of its bounds is at (x, y)."""
        left, top, _, _ = self._raw.bounds() or (x, y, 0, 0)
        return self.shifted(x - left, y - top)

    def oriented(self, orientation: Orientation) -> Pattern:
        """Turns or reflects it about the cell (0, 0). "rot90" is a quarter turn clockwise."""
        return wrap(self._raw.oriented(orientation))

    def inside(self, x: int, y: int, width: int, height: int) -> Pattern:
        """The part within the rectangle."""
        return wrap(self._raw.inside((x, y, width, height)))

    def outside(self, x: int, y: int, width: int, height: int) -> Pattern:
        """The part that is not within the rectangle."""
        return wrap(self._raw.outside((x, y, width, height)))

    def with_rule(self, rule: str) -> Pattern:
        """The same cells under another rule. The grid stays, unless the rule names one."""
        return wrap(self._raw.with_rule(rule))

    def with_generation(self, generation: int) -> Pattern:
        """The same cells, counted as another generation."""
        return wrap(self._raw.with_generation(generation))

    def described(
        self,
        name: str | None = None,
        author: str | None = None,
        comments: Iterable[str] | None = None,
    ) -> Pattern:
        """The same cells with another name, author or comments. What is not given stays."""
        old_name, old_author, lines = self._raw.description()
        if comments is not None:
            lines = comments.splitlines() if isinstance(comments, str) else list(comments)
        name = old_name if name is None else name
        return wrap(self._raw.described(name, old_author if author is None else author, lines))

    def advanced(self, generations: int, *, engine: Engine | None = None) -> Pattern:
        """The pattern so many generations on. All engines give the same cells."""
        return wrap(self._raw.advanced(generations, engine))

    def rewound(self, generations: int) -> Pattern:
        """Takes each still life, oscillator and spaceship back along its own path.

        It raises BuildError if two of them would have met, or if some cells do not repeat.
        """
        return wrap(self._raw.rewound(generations))

    def identify(self, *, budget: int | None = None, libraries: Libraries = ()) -> Identity:
        """Says what the whole pattern is, as `sparselife identify --json` does.

        It gives up after `budget` generations, a million by default, and `kind` is then
        "unknown". Names come from the presets, `libraries` and the user's own library folder.
        """
        return one(Identity, _native.identify(self._raw, budget, opened(libraries)))

    def census(self, generations: int | None = None, *, budget: int | None = None) -> Counter[str]:
        """Counts the objects by apgcode, once it has settled or after so many generations.

        Cells that are part of no object are counted under "not periodic".
        """
        census: Counter[str] = Counter()
        for code, count in _native.census(self._raw, generations, budget):
            census[code] += count
        return census

    def objects(self, *, budget: int | None = None) -> list[Pattern]:
        """Each still life, oscillator and spaceship as it lies now, the commonest kind first.

        Any cells that are part of none come last, as one more pattern.
        """
        return [wrap(raw) for raw in _native.objects(self._raw, budget)]

    def find(self, part: Pattern | str) -> list[Place]:
        """Each copy of the part that no other live cell touches, in any orientation and phase."""
        places = _native.find(self._raw, unwrap(part))
        return [Place(x=x, y=y, orientation=way, phase=phase) for x, y, way, phase in places]

    def count(self, part: Pattern | str) -> int:
        """The number of copies that `find` would list. There may be any number."""
        return _native.count(self._raw, unwrap(part))

    def replaced(self, old: Pattern | str, new: Pattern | str) -> Pattern:
        """Puts `new` in the place of each copy of `old`, turned, moved and advanced as that is."""
        return wrap(_native.replace(self._raw, unwrap(old), unwrap(new)))

    def render(self, **look: Unpack[Look]) -> Picture:
        """Draws it as a PNG.

        The keywords are the options of `sparselife render`: `region=(x, y, width, height)`,
        `cell_size`, `size=(width, height)`, `theme`, `grid` and `activity`.
        """
        return draw(self._raw, look, None)

    def animate(
        self,
        frames: int | None = None,
        *,
        step: int | None = None,
        fps: float | None = None,
        camera: Literal["follow", "still"] | None = None,
        **look: Unpack[Look],
    ) -> Picture:
        """Films it as a looping GIF: one period, or its life, unless `frames` says otherwise.

        `step` is the generations between frames. It also takes the keywords of `render`, and
        `ages` and `trails`.
        """
        film = {"frames": spelt(frames), "step": spelt(step), "fps": spelt(fps), "camera": camera}
        return draw(self._raw, look, film)

    def _repr_png_(self) -> bytes:
        _, _, width, height = self._raw.bounds() or (0, 0, 1, 1)
        longer = max(width, height)
        if longer <= _LARGEST_SHOWN:
            return bytes(self.render())
        width, height = (max(side * _LARGEST_SHOWN // longer, 32) for side in (width, height))
        return bytes(self.render(size=(width, height)))

    def __repr__(self) -> str:
        name = "" if self.name is None else f" {self.name!r}"
        cells = f"{self.population:,} cell{'' if self.population == 1 else 's'}"
        if bounds := self.bounds:
            cells += f" in {bounds.width:,} × {bounds.height:,} at ({bounds.x}, {bounds.y})"
        rule = repr(self.rule)[1:-1]
        return f"<{type(self).__name__}{name}: {cells}, {rule}, generation {self.generation:,}>"

    def __or__(self, other: Pattern) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        return wrap(self._raw.combined("|", other._raw))

    def __and__(self, other: Pattern) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        return wrap(self._raw.combined("&", other._raw))

    def __xor__(self, other: Pattern) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        return wrap(self._raw.combined("^", other._raw))

    def __sub__(self, other: Pattern) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        return wrap(self._raw.combined("-", other._raw))

    def __le__(self, other: Pattern) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._raw.combined("-", other._raw).population() == 0

    def __lt__(self, other: Pattern) -> bool:
        return self <= other and self.population < other.population

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._raw.equals(other._raw)

    def __hash__(self) -> int:
        return self._raw.digest()

    def __bool__(self) -> bool:
        return self._raw.population() > 0

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return self.cells()

    def __contains__(self, cell: tuple[int, int]) -> bool:
        return self._raw.is_alive(*_coordinates(cell))

    def __getitem__(self, cell: tuple[int, int]) -> int:
        return self._raw.state(*_coordinates(cell))

    def __copy__(self) -> Pattern:
        return self

    def __deepcopy__(self, _: object) -> Pattern:
        return self

    def __reduce__(self) -> tuple[Callable[..., Pattern], tuple[Any, ...]]:
        is_small = self._raw.weight() <= _MOST_CELLS_PICKLED_AS_RLE
        text = _native.write(self._raw.described(None, None, []), "rle" if is_small else "mc")
        return _unpickle, (text, self._raw.description())


def _read(
    source: str | bytes | Pattern | Iterable[Sequence[int]], rule: str | None
) -> _native.Pattern:
    if isinstance(source, str):
        return _native.read(source.encode(errors="replace"), rule)
    if isinstance(source, bytes):
        return _native.read(source, rule)
    if isinstance(source, Pattern):
        return source._raw if rule is None else source._raw.with_rule(rule)
    if isinstance(source, os.PathLike):
        raise TypeError("Pattern() takes the text of a file, and load() takes its path")
    return _native.from_cells(_native.read(None, rule), iter(source))


def _coordinates(cell: tuple[int, int]) -> tuple[int, int]:
    if isinstance(cell, Pattern):
        raise TypeError("this takes a cell (x, y); for a pattern use <=, or find()")
    x, y = cell
    return x, y


def _unpickle(text: str, description: tuple[str | None, str | None, list[str]]) -> Pattern:
    return wrap(_native.read(text.encode(), None).described(*description))


def wrap(raw: _native.Pattern) -> Pattern:
    pattern = object.__new__(Pattern)
    pattern._raw = raw
    return pattern


def unwrap(pattern: Pattern | str) -> _native.Pattern:
    return (pattern if isinstance(pattern, Pattern) else Pattern(pattern))._raw


def load(
    path: str | os.PathLike[str],
    name: str | None = None,
    *,
    rule: str | None = None,
    axes: Literal["xy", "yx"] | None = None,
) -> Pattern:
    """Reads a pattern file of any format. `name` picks one pattern from a library.

    `axes` is the order of bare pairs in another program's JSON.
    """
    return wrap(_native.load(path, name, rule, axes))


def soup(seed: str, symmetry: str = "C1", *, rule: str | None = None) -> Pattern:
    """The soup that has this seed in `search` and in Catagolue."""
    return Pattern(wrap(_native.soup(seed, symmetry)), rule)


def random(
    width: int,
    height: int | None = None,
    *,
    density: float = 0.5,
    seed: int | None = None,
    rule: str | None = None,
) -> Pattern:
    """A random soup, centred on the origin. With no `seed`, its comment gives the one it got."""
    size = f"{width}x{width if height is None else height}"
    raw = _native.random(size, str(density), secrets.randbits(32) if seed is None else seed)
    return Pattern(wrap(raw), rule)
