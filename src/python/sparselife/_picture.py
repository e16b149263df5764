"""PNG and GIF files in memory."""

import base64
import os
from collections.abc import Sequence
from typing import TypedDict

from . import _native
from ._errors import InputError


class Look(TypedDict, total=False):
    """The keywords of `Pattern.render` and `Pattern.animate`, as in `sparselife render`."""

    region: tuple[int, int, int, int]
    cell_size: float
    size: tuple[int, int]
    theme: str
    grid: bool
    ages: bool
    trails: bool
    activity: bool


class Picture(bytes):
    """The bytes of a PNG or a GIF. A notebook shows it."""

    __slots__ = ()

    @property
    def format(self) -> str:
        """Either "png" or "gif"."""
        return "gif" if self.startswith(b"GIF") else "png"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the file, whose name must end as its format does."""
        if not os.fspath(path).lower().endswith(f".{self.format}"):
            raise InputError(f"the name of this picture must end in .{self.format}")
        _native.save_bytes(self, path)

    def __repr__(self) -> str:
        return f"<Picture: {self.format.upper()} of {len(self):,} bytes>"

    __str__ = __repr__

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        kind, data = f"image/{self.format}", base64.b64encode(self).decode()
        # Not every notebook shows a GIF by itself.
        return {kind: data, "text/html": f'<img alt="" src="data:{kind};base64,{data}">'}


def spelt(number: object) -> str | None:
    """A number as the command line would be given it."""
    return None if number is None else str(number)


def draw(pattern: _native.Pattern, look: Look, film: dict[str, str | None] | None) -> Picture:
    for key in look.keys() - Look.__optional_keys__:
        raise TypeError(f"a picture has no option {key!r}")
    size: Sequence[int] | None = look.get("size")
    options = {
        "region": None,
        "theme": "dark",
        "grid": True,
        "ages": False,
        "trails": False,
        "activity": False,
        **look,
        "cell_size": spelt(look.get("cell_size")),
        "size": "x".join(map(str, size)) if isinstance(size, tuple | list) else spelt(size),
    }
    return Picture(_native.draw(pattern, options, film))
