"""How the compiled module speaks to the user: warnings, notes and progress."""

import logging
import os
import shutil
import sys
import time
import warnings
from types import FrameType
from typing import Any

from ._errors import PatternWarning

_BAR_WIDTH = 20
_NOTEBOOK_INTERVAL = 0.25

shows_progress = True


def warn(text: str) -> None:
    """Blames the first line outside this package, so that each place is warned of once."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        frame, level = frame.f_back, level + 1
    warnings.warn(text, PatternWarning, stacklevel=level)


def note(text: str) -> None:
    logging.getLogger("sparselife").info("%s", text)


def _line(text: str, share: float | None) -> str:
    if share is None:
        return text
    share = min(share, 1.0)
    return f"{'█' * int(share * _BAR_WIDTH):░<{_BAR_WIDTH}} {int(share * 100):3}%  {text}"


class Bar:
    """Progress that has nowhere to show."""

    def show(self, text: str, share: float | None) -> None:
        pass

    def close(self) -> None:
        pass


class _TerminalBar(Bar):
    def __init__(self) -> None:
        self._length = 0

    def show(self, text: str, share: float | None) -> None:
        # A line that wraps could not be written over.
        self._write(_line(text, share)[: shutil.get_terminal_size().columns - 1])

    def close(self) -> None:
        self._write("")

    def _write(self, line: str) -> None:
        # Ctrl+C may strike just after the print, and `close` must still cover the line.
        self._length = max(self._length, len(line))
        print(f"{line:{self._length}}", end="\r", file=sys.stderr, flush=True)
        self._length = len(line)


class _NotebookBar(Bar):
    def __init__(self) -> None:
        display = sys.modules["IPython.display"].display
        self._output: Any = display({"text/plain": ""}, raw=True, display_id=True)
        self._next_time = 0.0

    def show(self, text: str, share: float | None) -> None:
        if time.monotonic() >= self._next_time:
            self._next_time = time.monotonic() + _NOTEBOOK_INTERVAL
            self._output.update({"text/plain": _line(text, share)}, raw=True)

    def close(self) -> None:
        self._output.update({"text/plain": ""}, raw=True)


def new_bar() -> Bar:
    if not shows_progress:
        return Bar()
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        return _NotebookBar()
    if sys.stderr is not None and sys.stderr.isatty():
        return _TerminalBar()
    return Bar()
