import contextlib
import io
import itertools
import json
import multiprocessing
import os
import pickle
import pty
import random
import signal
import subprocess
import sys
import threading
import time
import warnings
from pathlib import Path

import pytest
import sparselife as sl

GLIDER = sl.Pattern("glider")
#: It never calms down, so it runs for as long as a test likes.
RESTLESS = sl.random(200, seed=1, rule="B34/S34:T200,200")


@pytest.fixture
def _little_memory():
    sl.set_memory_limit("20M")
    yield
    sl.set_memory_limit(None)


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: sl.Pattern("glidr"), sl.UnknownNameError, '^no pattern .* "Glider"'),
        (lambda: sl.Pattern("glider.rle"), sl.UnknownNameError, r"load\(\)"),
        (lambda: sl.Pattern(""), sl.InputError, "empty"),
        (lambda: sl.Pattern("bo$2?o!"), sl.InputError, "line 1, column 5"),
        (lambda: sl.Pattern("glider", "B9/S"), sl.InputError, "bad rule"),
        (lambda: sl.Pattern([(0, 0), (1,)]), sl.InputError, r"item 1 is \(1,\)"),
        (lambda: sl.Pattern([(0, 0, 2)]), sl.InputError, "state 2"),
        (lambda: sl.Pattern([(2**62 + 1, 0)]), sl.LimitError, "coordinate limit"),
        (lambda: GLIDER.shifted(10**50, 0), sl.LimitError, "coordinate limit"),
        (lambda: GLIDER.shifted(2**62 - 2, 0).advanced(9), sl.LimitError, "coordinate limit"),
        (lambda: GLIDER.advanced(2**64), sl.LimitError, "2.64"),
        (lambda: GLIDER.with_generation(2**64 - 1).advanced(1), sl.LimitError, "2.64"),
        (lambda: GLIDER.advanced(-1), sl.InputError, "rewound"),
        (lambda: GLIDER.advanced(1, engine="fast"), sl.InputError, "hashlife"),
        (lambda: GLIDER.oriented("left"), sl.InputError, "rot270"),
        (lambda: GLIDER.inside(0, 0, 0, 1), sl.InputError, "width"),
        (lambda: GLIDER.animate(fps=0), sl.InputError, "0.1 to 50"),
        (lambda: GLIDER.render(theme="pink"), sl.InputError, "dark"),
        (lambda: GLIDER.render().save("a.gif"), sl.InputError, ".png"),
        (lambda: GLIDER.save("a.doc"), sl.InputError, ".rle"),
        (lambda: GLIDER.save("no/such/a.rle"), sl.FileError, "cannot write"),
        (lambda: GLIDER.with_rule("WireWorld").census(), sl.InputError, "two states"),
        (lambda: sl.search(1, rule="345/2/4"), sl.InputError, "two states"),
        (lambda: sl.random(8, density=2), sl.InputError, "density"),
        (lambda: sl.set_memory_limit("lots"), sl.InputError, "100M"),
        (lambda: sl.set_threads(0), sl.InputError, "from 1"),
    ],
)
def test_bad_input_gets_a_clear_error(call, kind, words):
    with pytest.raises(kind, match=words) as caught:
        call()
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_no_text_does_worse_than_raise():
    chance = random.Random(1)
    texts = [
        GLIDER.rle,
        GLIDER.to_text("mc"),
        "xq4_153",
        "glider",
        "#pattern=glider&g=4",
        "[[0,1]]",
    ]
    letters = "0123456789bo$!#=, \n\0é\ud800[]{}_xz-"
    outcomes = set()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", sl.PatternWarning)
        for _ in range(3000):
            text = list(chance.choice(texts))
            for _ in range(chance.randint(1, 3)):
                place = chance.randrange(len(text))
                text[place : place + chance.randint(0, 1)] = chance.choice(letters)
            try:
                pattern = sl.Pattern("".join(text))
                assert sl.Pattern(pattern.rle) == pattern
                outcomes.add("read")
            except (sl.InputError, sl.LimitError):
                outcomes.add("refused")
    assert outcomes == {"read", "refused"}


@pytest.mark.usefixtures("_little_memory")
def test_what_is_too_large_for_the_memory_raises():
    far = sl.Pattern("gosper glider gun").advanced(10**12)
    assert sl.memory_limit() == 20 << 20
    for call in (
        far.to_numpy,
        lambda: far.find("glider"),
        lambda: sl.random(10**5, seed=1),
        lambda: sl.random(9000, seed=1).advanced(10, engine="tiles"),
        lambda: sl.Pattern(zip(itertools.count(), itertools.count())),
    ):
        with pytest.raises(MemoryError, match="limit of 20 MiB"):
            call()
    for call in (lambda: far.rle, far.objects):
        with pytest.raises(sl.LimitError):
            call()
    assert GLIDER.advanced(10**6).population == 5


def python(code, **streams):
    program = f"import sparselife as sl\n{code}"
    return subprocess.Popen([sys.executable, "-c", program], text=True, **streams)


def press_ctrl_c_when(is_time):
    """This thread gets that far only if the work has let go of the interpreter."""

    def wait_and_press():
        time.sleep(0.3)
        while not is_time():
            time.sleep(0.05)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=wait_and_press, daemon=True).start()


def test_ctrl_c_stops_a_run():
    press_ctrl_c_when(lambda: True)
    with pytest.raises(KeyboardInterrupt):
        RESTLESS.advanced(10**15)


def test_ctrl_c_stops_a_search_and_its_finds_are_kept():
    saved = Path("haul.json")
    press_ctrl_c_when(lambda: saved.exists() and "xs4_33" in saved.read_text())
    with pytest.raises(KeyboardInterrupt) as caught:
        sl.search(None, output=saved)
    assert caught.value.haul.soups > 0
    assert json.loads(saved.read_text()) == caught.value.haul


def test_a_terminal_shows_progress_and_is_left_clean():
    ours, theirs = pty.openpty()
    RESTLESS.save("a.rle")
    code = "try: sl.load('a.rle').advanced(10**15)\nexcept KeyboardInterrupt: pass"
    child = python(code, stderr=theirs)
    os.close(theirs)
    seen = b""
    while b"of 1,000,000,000,000,000 generations" not in seen:
        seen += os.read(ours, 1000)
    child.send_signal(signal.SIGINT)
    assert child.wait(60) == 0
    # One read gives only what has arrived so far. At the end, Linux raises an error.
    with contextlib.suppress(OSError):
        while more := os.read(ours, 1000):
            seen += more
    assert seen.endswith(b"    \r")


def test_ctrl_c_while_progress_is_being_written_leaves_the_terminal_clean(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def flush(self):
            if self.getvalue().count("\r") == 1:
                raise KeyboardInterrupt

    terminal = Terminal()
    monkeypatch.setattr(sys, "stderr", terminal)
    with pytest.raises(KeyboardInterrupt):
        RESTLESS.advanced(10**15)
    line, blank, _ = terminal.getvalue().split("\r")
    assert "generations" in line
    assert blank == " " * len(line)


def test_a_notebook_shows_progress(monkeypatch):
    import IPython
    import IPython.display

    lines = []

    class Output:
        def update(self, content, raw):
            lines.append(content["text/plain"])
            if len(lines) == 1:
                os.kill(os.getpid(), signal.SIGINT)

    monkeypatch.setattr(IPython, "get_ipython", lambda: type("Shell", (), {"kernel": None}))
    monkeypatch.setattr(IPython.display, "display", lambda *_, **__: Output())
    with pytest.raises(KeyboardInterrupt):
        RESTLESS.advanced(10**15)
    assert "of 1,000,000,000,000,000 generations" in lines[0]


def test_numpy_is_optional():
    code = "import sys; sl.Pattern('glider').identify(); sys.exit('numpy' in sys.modules)"
    assert python(code).wait(60) == 0


def later(pattern):
    return pattern.advanced(300)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_patterns_go_to_other_processes_and_back(method):
    soups = [sl.random(side, seed=side) for side in (8, 60, 700)]
    # This has used threads, which a fork must not wait for.
    expected = [later(soup) for soup in soups]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(later, soups).get(120) == expected
