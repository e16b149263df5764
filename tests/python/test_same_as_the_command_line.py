import pickle
import random
from collections import Counter
from pathlib import Path

import pytest
import sparselife as sl

RULES = ["B3/S23", "B36/S23", "B2-a/S12", "B3/S23:T40,30", "B3/S23:K30*,20", "LifeHistory"]
RULES += ["B013/S02", "B0123478/S01234678", "345/2/4", "Bosco", "WireWorld"]


def saved(pattern, name="pattern.rle"):
    pattern.save(name)
    return name


def scene_of(chance):
    scene = sl.Pattern()
    for place in range(12):
        thing = sl.Pattern(chance.choice(["block", "glider", "toad", "lwss", "eater 1"]))
        thing = thing.advanced(chance.randrange(4)).oriented(chance.choice(sl.ORIENTATIONS))
        scene |= thing.shifted(place * 25, chance.randrange(300))
    return scene.with_generation(0)


@pytest.mark.parametrize("seed", range(44))
def test_runs(cli, seed):
    chance, rule = random.Random(seed), RULES[seed % len(RULES)]
    side, generations = chance.randint(3, 20), chance.choice([0, 1, 5, 100, 131, 200])
    later = sl.random(side, seed=seed, rule=rule).advanced(generations)
    command = ["run", "--random", side, "--seed", seed, "--rule", rule, "-g", generations]
    assert later.rle == cli(*command, "--engine", "cells", "-o", "-")
    report = cli(*command, "--json")
    assert (later.population, later.generation) == (report["population"], report["generation"])
    assert (later.bounds and later.bounds._asdict(), later.rule) == (
        report["bounds"],
        report["rule"],
    )


@pytest.mark.parametrize("generations", [4095, 4096, 4097, 10**6])
def test_runs_on_either_side_of_the_quick_way(cli, generations):
    for name in ("acorn", "lwss", "gosper-glider-gun"):
        later = sl.Pattern(name).advanced(generations)
        assert later == sl.Pattern(cli("run", name, "-g", generations, "-o", "-"))


@pytest.mark.parametrize("seed", range(25))
def test_verdicts_and_censuses_of_soups(cli, seed):
    soup = sl.random(
        3 + seed % 12, seed=seed, rule=["B3/S23", "B38/S23", "B3/S23:T24,24"][seed % 3]
    )
    assert soup.identify() == cli("identify", saved(soup), "--json")
    for generations in (None, 30):
        options = [] if generations is None else ["-g", generations]
        counts = Counter()
        for row in cli("census", saved(soup), *options, "--json")["objects"]:
            counts[row["apgcode"] or row["name"]] += row["count"]
        assert soup.census(generations) == counts


@pytest.mark.parametrize("name", ["block", "pulsar", "hwss", "gosper glider gun", "puffer 2"])
def test_verdicts_on_presets(cli, name):
    verdict, report = sl.Pattern(name).identify(), cli("identify", name, "--json")
    assert verdict == report == pickle.loads(pickle.dumps(verdict))
    assert {key: getattr(verdict, key) for key in report} == report
    assert report.keys() <= sl.Identity.__annotations__.keys()
    assert verdict.name_source is None
    assert not hasattr(verdict, "other")
    assert all(stream.count > 0 for stream in verdict.emits or [])


@pytest.mark.parametrize("seed", range(5))
def test_finding_replacing_and_rewinding(cli, seed):
    scene = scene_of(random.Random(seed))
    for part in ("glider", "eater 1"):
        assert scene.find(part) == cli("find", part, saved(scene), "--json")
    theirs = cli("find", "block", saved(scene), "--replace", "boat", "-o", "-")
    assert scene.replaced("block", "boat") == sl.Pattern(theirs)
    assert scene.rewound(9) == sl.Pattern(cli("run", saved(scene), "--back", 9, "-o", "-"))


def test_searches(cli):
    haul = sl.search(150, root="k_py", first=7, symmetry="C2_4")
    options = ["--root", "k_py", "--first", 7, "--soups", 150, "--symmetry", "C2_4"]
    assert haul == cli("search", *options, "--json")
    soups = (sl.soup(f"k_py{number}", "C2_4") for number in range(7, 157))
    assert sum((soup.census() for soup in soups), Counter()) == haul.census()
    sl.search(50, root="k_py", first=7, symmetry="C2_4", output="haul.json")
    assert sl.search(150, output="haul.json") == haul


def test_collisions(cli):
    ponds = sl.collide("glider", makes="pond")
    assert ponds == cli("collide", "glider", "--makes", "pond", "--json")
    assert [it.pattern.census() for it in ponds] == [ponds[0].census()] * 2
    assert sl.collide("snark", survives=True) == cli("collide", "snark", "--survives", "--json")
    assert sl.collide("block", "lwss") == cli("collide", "block", "--with", "lwss", "--json")


def test_building(cli):
    gun = sl.gun(97)
    assert gun.report == cli("gun", "--period", 97, "--json")
    assert gun.period == gun.identify().period == pickle.loads(pickle.dumps(gun)).period
    recipe = sl.synthesize("pulsar")
    assert recipe.report == cli("synthesize", "pulsar", "--json")
    assert recipe.advanced(recipe.generations) == sl.Pattern("pulsar")
    assert (recipe.gliders, recipe.steps[0].gliders) == (3, 3)
    glider = sl.Pattern("glider")
    goal = glider.oriented("rot90").shifted(-150, 400).with_generation(4000)
    wired = sl.route(glider, goal)
    assert wired.report == cli("route", "glider", "--to", saved(goal), "--json")
    assert goal <= wired.advanced(wired.arrival)


def test_lists(cli):
    assert sl.Library().list("gun") == cli("list", "--search", "gun", "--json")
    ships = cli("list", "--search", "weight", "--speed", "c/2", "--json")
    assert sl.Library().list("weight", speed="c/2") == ships != []


def test_pictures(cli):
    cli("render", "lwss", "-o", "a.gif", "--trails", "--theme", "light", "--fps", 7.5)
    sl.Pattern("lwss").animate(fps=7.5, trails=True, theme="light").save("b.gif")
    assert Path("a.gif").read_bytes() == Path("b.gif").read_bytes()
    cli("render", "acorn", "-o", "a.png", "--region", "-3,-3,20x10", "--cell-size", 2.5)
    picture = sl.Pattern("acorn").render(region=(-3, -3, 20, 10), cell_size=2.5)
    assert Path("a.png").read_bytes() == picture


def test_messages(cli):
    Path("bad.rle").write_text("x = 3, y = 3\nbo$2b?o$3o!")
    for call, kind, command in [
        (lambda: sl.load("bad.rle"), sl.InputError, ["run", "bad.rle"]),
        (lambda: sl.load("none.rle"), FileNotFoundError, ["run", "none.rle"]),
        (lambda: sl.gun(13), sl.BuildError, ["gun", "--period", 13]),
        (lambda: sl.Pattern("acorn").rewound(1), sl.BuildError, ["run", "acorn", "--back", 1]),
        (lambda: sl.collide("acorn"), sl.InputError, ["collide", "acorn"]),
    ]:
        with pytest.raises(kind) as caught:
            call()
        assert isinstance(caught.value, sl.Error)
        assert str(caught.value) == cli(*command)
