import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import sparselife as sl


def program_under(heading, manual):
    section = manual[manual.index(f" {heading}\n") :]
    return re.search(r"```python\n(.*?)```", section, re.DOTALL)[1]


def run(heading, manual, *arguments):
    Path("program.py").write_text(program_under(heading, manual), encoding="utf-8")
    command = [sys.executable, "-W", "error", "program.py", *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def test_the_tour_gives_what_it_says(manual):
    tour = doctest.DocTestParser().get_doctest(program_under("A tour", manual), {}, "tour", None, 0)
    results = doctest.DocTestRunner().run(tour)
    assert (results.failed, results.attempted > 15) == (0, True)
    assert doctest.testmod(sl).failed == 0


def test_the_catalyst_search_finds_what_the_manual_says(manual):
    output = run("Catalysts that save a block", manual)
    assert output.splitlines()[0] in manual
    block = sl.Pattern("block")
    saved = sl.Library("catalysts.json").values()
    assert saved
    assert all(scene.advanced(1000).count(block) > 0 for scene in saved)


def test_the_census_of_soups_adds_up(manual):
    output = run("A million soups", manual, "3000")
    code, count = sl.search(3000, root="k_million").census().most_common(1)[0]
    assert output.splitlines()[0].split() == [f"{count:,}", code]


def test_the_family_of_guns_is_drawn(manual):
    run("A family of guns", manual)
    assert Path("guns.png").read_bytes().startswith(b"\x89PNG")


def test_every_call_in_the_table_exists(manual):
    table = manual[manual.index("## Coming from") :].split("\n## ")[0]
    ours = " ".join(row.split(" | ")[-1] for row in table.splitlines() if row.startswith("| "))
    owners = {"sl": sl, "p": sl.Pattern}
    calls = re.findall(r"\b(sl|p)\.(\w+)", ours)
    assert len(calls) > 20
    assert [call for call in calls if not hasattr(owners[call[0]], call[1])] == []


def test_everything_public_has_a_docstring():
    public = [getattr(sl, name) for name in sl.__all__]
    things = [it for it in public if inspect.isclass(it) or inspect.isfunction(it)]
    for kind in filter(inspect.isclass, things[:]):
        own = [getattr(kind, name) for name in vars(kind) if not name.startswith("_")]
        things += [it for it in own if callable(it) or isinstance(it, property)]
    assert [it for it in things if not it.__doc__] == []
