"""Times the Python package beside python-lifelib, in one run.

Install both, then run this file. Any arguments pick the rows whose names contain one of them.
`GOLLY_PATTERNS` names Golly's pattern folder, if that is not where Debian puts it.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import lifelib
import sparselife as sl

ROUNDS = 3
GOLLY = Path(os.environ.get("GOLLY_PATTERNS", "/usr/share/golly/Patterns"))
SESSION = lifelib.load_rules("b3s23")

#: Gets ready, and gives the work that is timed. What that returns must be the same on both sides.
Entrant = Callable[[], Callable[[], object]]


class Row(NamedTuple):
    name: str
    ours: Entrant
    theirs: Entrant


def new_tree() -> Any:
    """With one layer, as lifelib's manual advises for speed, and with nothing remembered."""
    return SESSION.lifetree(n_layers=1, memory=4000)


def copy_into(tree: Any, pattern: sl.Pattern) -> Any:
    if pattern.population < 1000:
        x, y, _, _ = pattern.bounds or (0, 0, 0, 0)
        return tree.pattern(pattern.rle.split("B3/S23\n")[-1])(x, y)
    with tempfile.TemporaryDirectory() as folder:
        pattern.save(f"{folder}/pattern.mc")
        return tree.load(f"{folder}/pattern.mc")


def scenes(count: int) -> Row:
    """A reaction with one still life or oscillator put near it. Is that still there afterwards?"""
    chance = random.Random(1)
    reactions = [sl.Pattern(name) for name in ("r-pentomino", "b2o$2o$b2o$2bo!", "3o$obo$obo!")]
    reactions = [it.advanced(time) for it in reactions for time in range(12)]
    names = ("block", "beehive", "loaf", "boat", "eater 1", "blinker")
    parts = [sl.Pattern(name).oriented(way) for name in names for way in sl.ORIENTATIONS]
    choices = [
        (chance.randrange(len(reactions)), chance.randrange(len(parts)), *place)
        for place in (chance.choices(range(-16, 17), k=2) for _ in range(count))
    ]

    def run_ours() -> tuple[int, int]:
        survivors = cells = 0
        for reaction, part, x, y in choices:
            placed = parts[part].shifted(x, y)
            later = (reactions[reaction] | placed).advanced(100)
            survivors += (later & placed) == placed
            cells += later.population
        return survivors, cells

    def theirs() -> Callable[[], object]:
        tree = new_tree()
        own_reactions = [copy_into(tree, it) for it in reactions]
        own_parts = [copy_into(tree, it) for it in parts]

        def run() -> tuple[int, int]:
            survivors = cells = 0
            for reaction, part, x, y in choices:
                placed = own_parts[part].shift(x, y)
                later = (own_reactions[reaction] | placed).advance(100)
                survivors += (later & placed) == placed
                cells += later.population
            return survivors, cells

        return run

    return Row(f"{count:,} small scenes", lambda: run_ours, theirs)


def jump(name: str, get: Callable[[], sl.Pattern], generations: int) -> Row:
    def ours() -> Callable[[], object]:
        pattern = get()
        return lambda: pattern.advanced(generations).population

    def theirs() -> Callable[[], object]:
        pattern = copy_into(new_tree(), get())
        return lambda: pattern.advance(generations).population

    return Row(f"jump: {name}, {generations:,} generations", ours, theirs)


def find(name: str, get: Callable[[], sl.Pattern], part: sl.Pattern) -> Row:
    """lifelib matches one orientation of one phase at a time, so it is given each distinct one."""
    phases = [part.advanced(time) for time in range(part.identify().period or 1)]
    looks = {it.oriented(way).moved_to(0, 0) for it in phases for way in sl.ORIENTATIONS}

    def ours() -> Callable[[], object]:
        scene = get()
        return lambda: len(scene.find(part))

    def theirs() -> Callable[[], object]:
        tree = new_tree()
        scene, own = copy_into(tree, get()), [copy_into(tree, look) for look in looks]
        return lambda: sum(len(scene.match(look, halo="3o$3o$3o!").coords()) for look in own)

    return Row(f"find: {name}", ours, theirs)


def apgcodes(count: int) -> Row:
    """Every kind that some soups leave, in many orientations and phases."""
    chance = random.Random(2)
    codes = [code for code in sl.search(20_000, root="k_race").census() if code.startswith("x")]
    objects = [
        sl.Pattern(code).advanced(chance.randrange(4)).oriented(chance.choice(sl.ORIENTATIONS))
        for code in chance.choices(codes, k=count)
    ]

    def theirs() -> Callable[[], object]:
        tree = new_tree()
        own = [copy_into(tree, it) for it in objects]
        return lambda: [it.apgcode for it in own]

    def run_ours() -> list[str | None]:
        return [it.identify().apgcode for it in objects]

    return Row(f"apgcodes of {count:,} objects of {len(codes)} kinds", lambda: run_ours, theirs)


def timed(entrant: Entrant) -> tuple[float, object]:
    work = entrant()
    started = time.perf_counter()
    answer = work()
    return time.perf_counter() - started, answer


def race(row: Row) -> None:
    rounds = [(timed(row.ours), timed(row.theirs)) for _ in range(ROUNDS)]
    if any(ours[1] != theirs[1] for ours, theirs in rounds):
        sys.exit(f"{row.name}: the answers differ")
    ours, theirs = (statistics.median(times[side][0] for times in rounds) for side in (0, 1))
    print(f"| {row.name} | {ours:.3f} | {theirs:.3f} | {theirs / ours:.1f}× |", flush=True)


def main() -> None:
    def golly(name: str) -> Callable[[], sl.Pattern]:
        return lambda: sl.load(GOLLY / "HashLife" / name)

    def ash(side: int) -> Callable[[], sl.Pattern]:
        return lambda: sl.random(side, seed=1).advanced(5000)

    rows = [
        scenes(100_000),
        jump("a 2048² soup", lambda: sl.random(2048, seed=1), 10_000),
        jump("metapixel galaxy", golly("metapixel-galaxy.mc.gz"), 2**22),
        jump("metacatacryst", golly("metacatacryst.mc"), 2**32),
        find("the beehives in the ash of a 4096² soup", ash(4096), sl.Pattern("beehive")),
        find(
            "the eaters in metapixel galaxy", golly("metapixel-galaxy.mc.gz"), sl.Pattern("eater 1")
        ),
        find(
            "the gliders in a Demonoid",
            golly("demonoid-c512-hashlife-friendly.mc.gz"),
            sl.Pattern("glider"),
        ),
        apgcodes(10_000),
    ]
    print("| Work | Our seconds | lifelib's | Its time ÷ ours |\n|---|--:|--:|--:|")
    for row in rows:
        if any(word in row.name for word in sys.argv[1:] or [""]):
            race(row)


if __name__ == "__main__":
    main()
