"""Many small runs: soups and collisions."""

import os
from collections import Counter
from collections.abc import Iterable
from typing import ClassVar

from . import _native
from ._errors import InputError
from ._pattern import Pattern, unwrap
from ._reports import Haul, Report, Tally, many, one
from ._sources import Libraries, opened


class Collision(Report):
    """One way in which a ship hits a target, with the keys of `sparselife collide --json`."""

    __slots__ = ()
    _inner: ClassVar[dict[str, type[Report]]] = {"objects": Tally}
    rle: str
    lifespan: int | None
    objects: list[Tally]
    survives: bool
    ships: int
    turns: list[int]
    repeat_time: int | None

    @property
    def pattern(self) -> Pattern:
        """The target and the ship, shortly before they meet."""
        return Pattern(self.rle)

    def census(self) -> Counter[str]:
        """How many are left of each apgcode."""
        return Counter({tally.apgcode: tally.count for tally in self.objects})


def collide(
    target: Pattern | str,
    ship: Pattern | str = "glider",
    *,
    survives: bool = False,
    ships: int = 1,
    makes: Pattern | str | None = None,
    among_others: bool = False,
    libraries: Libraries = (),
) -> list[Collision]:
    """Fires a ship at a target in every way, as `sparselife collide` does.

    `survives` keeps only the collisions after which the target is whole again, once up to `ships`
    have come down the lane. `makes` keeps only those that leave just that, or "nothing"; with
    `among_others` they may leave more.
    """
    if among_others and makes is None:
        raise InputError("among_others needs makes")
    if isinstance(makes, str) and makes.lower() == "nothing":
        makes = Pattern()
    choice = {
        "survives": survives,
        "ships": ships,
        "makes": None if makes is None else unwrap(makes),
        "among_others": among_others,
    }
    return many(Collision, _native.collide(unwrap(target), unwrap(ship), choice, opened(libraries)))


def search(
    soups: int | None,
    *,
    root: str | None = None,
    first: int | None = None,
    symmetry: str | None = None,
    rule: str | None = None,
    output: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] = (),
    libraries: Libraries = (),
) -> Haul:
    """Runs Catagolue's soups on every core and counts what they leave, as `sparselife search` does.

    Soup 7 of the root "k_mine" has the seed "k_mine7". With `soups=None` it runs until Ctrl+C.
    `output` names files, as `-o` does: NAME.json is saved as the search goes, and the same call
    goes on from it. If Ctrl+C or an error ends the search, the exception's `haul` has the finds.
    """
    choice = {"soups": soups, "first": first, "root": root, "symmetry": symmetry, "rule": rule}
    paths = [output] if isinstance(output, str | os.PathLike) else list(output)
    keys, stop = _native.search(choice, paths, opened(libraries))
    haul = one(Haul, keys)
    if stop is not None:
        vars(stop)["haul"] = haul
        raise stop
    return haul
