import copy
import itertools
import pickle
import random
from pathlib import Path

import numpy
import pytest
import sparselife as sl

GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
RULE_FILE = """@RULE Spread
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:rotate4
0,1,0,0,0,2
2,0,0,0,0,1
"""


def test_every_way_to_give_a_glider_gives_the_same():
    Path("g.rle").write_text("x = 3, y = 3\r\nbo$2bo$3o!")
    ways = ["bo$2bo$3o!", b"bo$2bo$3o!", ".O.\n..O\nOOO\n", "Glider", " glider\n", GLIDER]
    ways += ["#pattern=glider", set(GLIDER), numpy.array(GLIDER), "\ufeffbo$2bo$3o!"]
    gliders = [*map(sl.Pattern, ways), sl.load("g.rle"), sl.load(Path("g.rle"))]
    assert all(list(glider.cells()) == GLIDER for glider in gliders)
    assert len(set(gliders)) == 1
    assert sl.Pattern("xq4_153").identify().name == "Glider"
    assert sl.Pattern("#pattern=glider&g=4") == gliders[0].shifted(1, 1)


def test_equality_goes_by_cells_and_rule_alone():
    block = sl.Pattern("block")
    assert block == block.advanced(5) == block.described(name="Other")
    assert hash(block) == hash(block.shifted(77, 3).shifted(-77, -3).advanced(9))
    others = [block.shifted(1, 0), block.with_rule("HighLife"), block.with_rule("B3/S23:T9,9")]
    assert block not in [*others, "block", None]
    assert sl.Pattern("A!", "WireWorld") != sl.Pattern("B!", "WireWorld")


def test_a_pattern_cannot_be_changed():
    block = other = sl.Pattern("block")
    other |= block.shifted(5, 0)
    assert (block.population, other.population) == (4, 8)
    for name in ("population", "generation", "anything"):
        with pytest.raises(AttributeError):
            setattr(block, name, 1)
    assert copy.deepcopy(block) == block


@pytest.mark.parametrize("seed", range(20))
def test_algebra_and_geometry_are_those_of_sets(seed):
    chance = random.Random(seed)
    a = sl.random(chance.randint(1, 200), 30, seed=seed)
    b = sl.random(40, density=0.2, seed=seed + 99).shifted(chance.randint(-50, 50), 7)
    ours, theirs = set(a), set(b)
    assert set(a | b) == ours | theirs
    assert set(a & b) == ours & theirs
    assert set(a ^ b) == ours ^ theirs
    assert set(a - b) == ours - theirs
    assert (a & b) <= a < (a | b)
    assert not b >= a
    assert set(a.oriented("rot90")) == {(-y, x) for x, y in ours}
    assert set(a.inside(0, 0, 9, 5)) == {(x, y) for x, y in ours if 0 <= x < 9 and 0 <= y < 5}
    assert a.inside(0, 0, 9, 5) | a.outside(0, 0, 9, 5) == a
    assert b.moved_to(3, -4).bounds[:2] == (3, -4)


def test_integers_have_any_size():
    later = sl.Pattern("gosper glider gun").advanced(10**18)
    assert (later.generation, later.population) == (10**18, 166_666_666_666_666_713)
    assert later.count("glider") > 10**16
    assert len(list(itertools.islice(later.cells(), 40_000))) == 40_000
    assert pickle.loads(pickle.dumps(later)) == later
    assert (10**40, 0) not in later


def test_cells_come_in_reading_order():
    for soup in (sl.random(300, seed=1), sl.random(100_000, 1, seed=2)):
        cells = list(soup.cells())
        assert len(set(cells)) == soup.population
        assert cells == sorted(cells, key=lambda cell: cell[::-1])
        assert sl.Pattern(cells) == soup


@pytest.mark.parametrize(
    "rule", ["B3/S23:T30,30", "LifeHistory", "B0/S2", "345/2/4", "Bosco", "WireWorld", "Spread"]
)
def test_every_family_survives_each_round_trip(rule):
    Path("Spread.rule").write_text(RULE_FILE)
    sl.set_rule_folders(".")
    pattern = sl.random(24, seed=3, rule=rule).advanced(3).described("A\nname", "<b>", ["[[ x"])
    sl.set_rule_folders()
    assert pattern
    again = pickle.loads(pickle.dumps(pattern))
    assert (again, again.generation, again.name) == (pattern, 3, "A\nname")
    assert again.advanced(5) == pattern.advanced(5, engine="cells")
    assert sl.Pattern(pattern.rle) == sl.Pattern(pattern.to_text("mc")) == pattern
    assert pattern.oriented("flip_x").oriented("flip_x") == pattern
    if rule != "Spread":
        assert sl.Pattern(pattern.states(), rule) == pattern
        array = pattern.to_numpy((-15, -15, 30, 30))
        inner = pattern.inside(-15, -15, 30, 30)
        assert sl.Pattern.from_numpy(array, rule, x=-15, y=-15) == inner


def test_states_are_kept_when_patterns_are_combined():
    wire, electron = sl.Pattern("4C!", "WireWorld"), sl.Pattern("BA!", "WireWorld")
    assert [(wire | electron)[x, 0] for x in range(5)] == [2, 1, 3, 3, 0]
    assert list((wire ^ electron).states()) == [(2, 0, 3), (3, 0, 3)]
    assert (electron & wire.shifted(1, 0)).population == 1
    assert (sl.Pattern() | wire).rule == "WireWorld"
    assert sl.Pattern(".pA!", "2/3/40")[1, 0] == 25
    assert sl.Pattern("pB!", "2/3/40")[0, 0] == 26
    with pytest.raises(sl.InputError, match="WireWorld and the other B3/S23"):
        wire | sl.Pattern("block")


def test_a_grid_wraps_cells_round_or_refuses_them():
    cell = [(4, 0)]
    assert list(sl.Pattern(cell, "B3/S23:T10,10").shifted(1, 0)) == [(-5, 0)]
    with pytest.raises(sl.InputError, match=r"beyond the edge of the grid, at \(5, 0\)"):
        sl.Pattern(cell, "B3/S23:P10,10").shifted(1, 0)
    with pytest.warns(sl.PatternWarning, match="grid"):
        assert not sl.Pattern(cell).with_rule("B3/S23:P4,4")


def test_arrays_have_rows_first():
    glider = sl.Pattern("glider").shifted(7, -2)
    array = glider.to_numpy()
    assert array.tolist() == [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    for same in (array, array.astype(bool), array.astype(float), array.tolist(), array.T.copy().T):
        assert sl.Pattern.from_numpy(same, x=7, y=-2) == glider
    assert sl.Pattern.from_numpy(sl.Pattern().to_numpy()) == sl.Pattern()
    array[0, 0] = 1
    assert glider.population == 5
    apart = glider | glider.shifted(3000, 5000)
    assert sl.Pattern.from_numpy(apart.to_numpy(), x=7, y=-2) == apart


@pytest.mark.parametrize(
    ("array", "words"),
    [
        ([[0, 256]], r"array\[0, 1\] is 256"),
        ([[0.5]], "0.5"),
        ([[float("nan")]], "nan"),
        ([[0], [255]], r"\(0, 1\) has state 255"),
        ([1, 0], "two dimensions"),
        ([["o"]], "numbers"),
    ],
)
def test_a_bad_array_is_refused_with_its_place(array, words):
    with pytest.raises(sl.InputError, match=words):
        sl.Pattern.from_numpy(array)


def test_objects_make_up_the_scene():
    scene = sl.Pattern("r-pentomino").advanced(1103)
    objects = scene.objects()
    assert len(objects) == scene.census().total() == 25
    assert set().union(*objects) == set(scene)
    assert [it.apgcode for it in objects].count("xq4_153") == 6
    mixed = sl.Pattern("block") | sl.Pattern("r-pentomino").shifted(300, 0)
    assert [it.population for it in mixed.objects()] == [4, 5]
    assert mixed.census(0) == {"xs4_33": 1, "not periodic": 5}


def test_saving_keeps_the_description_and_destroys_nothing():
    Path("one.json").write_text(
        '{"format": "sparselife", "version": 2, "patterns": '
        '[{"name": "Mine", "author": "A. N.", "category": "toy", "stars": 5, "rle": "3o!"}]}'
    )
    sl.load("one.json").advanced(1).shifted(2, 2).save("one.json")
    assert sl.Library("one.json").list()[0].category == "toy"
    assert "stars" in Path("one.json").read_text()
    sl.add_to_library("one.json", {"Second": sl.Pattern("block")})
    with pytest.raises(sl.FileError, match="library of 2 patterns"):
        sl.Pattern("glider").save("one.json")
    with pytest.warns(sl.PatternWarning, match="rule"):
        sl.Pattern("glider", "HighLife").save("glider.cells")
    Path("old.rle").write_bytes(b"#O Andr\xe9\n3o!")
    with pytest.warns(sl.PatternWarning, match="UTF-8") as caught:
        old = sl.load("old.rle")
    assert caught[0].filename == __file__
    with pytest.raises(sl.Error, match="would be lost"):
        old.advanced(1).save("old.rle")


def test_a_library_is_a_mapping_and_gives_its_names():
    rare = sl.Pattern("xs14_69bqic") | sl.Pattern("block").shifted(9, 0)
    sl.add_to_library("mine.json", {"Odd couple": rare, "Dot": sl.Pattern("o!")})
    library = pickle.loads(pickle.dumps(sl.Library("mine.json")))
    assert list(library) == ["Odd couple", "Dot"]
    assert library["odd-couple"] == sl.load("mine.json", "Odd couple") == rare
    assert "glider" not in library
    assert "glider" in sl.Library()
    assert rare.identify().name is None
    for source in (library, "mine.json", [library], library):
        found = rare.oriented("rot90").identify(libraries=source)
        assert (found.name, found.name_source) == ("Odd couple", "mine.json")
    with pytest.raises(sl.InputError, match="holds 2 patterns; pick one, as in name="):
        sl.load("mine.json")


def test_a_notebook_gets_pictures_and_never_markup():
    from IPython.core.formatters import DisplayFormatter

    trap = sl.Pattern("#N <script>alert(1)</script>\n#C <img src=x>\nbo$2bo$3o!")
    shown, _ = DisplayFormatter().format(trap)
    assert sorted(shown) == ["image/png", "text/plain"]
    assert "'<script>alert(1)</script>'" in shown["text/plain"]
    film = trap.animate()
    shown, _ = DisplayFormatter().format(film)
    assert film.startswith(b"GIF89a")
    assert b"NETSCAPE2.0" in film
    assert shown["text/html"] == f'<img alt="" src="data:image/gif;base64,{shown["image/gif"]}">'
    for odd in (sl.Pattern(), sl.Pattern("gosper glider gun").advanced(10**15)):
        assert odd._repr_png_().startswith(b"\x89PNG")
    assert "\x1b" not in repr(trap.described(name="\x1b[2J"))
