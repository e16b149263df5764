"""Cells as numpy's arrays. numpy is imported only when it is asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from ._errors import InputError

if TYPE_CHECKING:
    from numpy import uint8
    from numpy.typing import ArrayLike, NDArray

_BAND_BYTES = 1 << 22


def to_numpy(pattern: _native.Pattern, region: tuple[int, int, int, int] | None) -> NDArray[uint8]:
    import numpy

    region = region or pattern.bounds()
    if region is None:
        return numpy.zeros((0, 0), numpy.uint8)
    _native.check_array(region)
    x, y, width, height = region
    # Memory that is never written to takes neither time nor room.
    array = numpy.zeros((height, width), numpy.uint8)
    band_height = max(_BAND_BYTES // width, 1)
    for row in range(0, height, band_height):
        rows = array[row : row + band_height]
        band = (x, y + row, width, len(rows))
        if (cells := pattern.inside(band)).weight():
            rows[:] = numpy.frombuffer(_native.to_array(cells, band), numpy.uint8).reshape(
                -1, width
            )
    return array


def from_numpy(array: ArrayLike, like: _native.Pattern, x: int, y: int) -> _native.Pattern:
    import numpy

    values = numpy.asarray(array)
    if values.ndim != 2 or values.dtype.kind not in "biuf":
        found = f"{values.ndim} of {values.dtype}"
        raise InputError(f"expected an array with two dimensions of numbers, and it has {found}")
    if values.size == 0:
        return like
    with numpy.errstate(invalid="ignore"):
        states = values.astype(numpy.uint8, copy=False)
    if values.dtype not in (numpy.uint8, bool) and (wrong := states != values).any():
        row, column = divmod(int(wrong.argmax()), values.shape[1])
        found = f"array[{row}, {column}] is {values[row, column]}"
        raise InputError(f"{found}, and a state is a whole number from 0 to 255")
    height, width = states.shape
    return _native.from_array(like, states.tobytes(), (x, y, width, height))
