"""What holds for every call in this process."""

from os import PathLike

from . import _front, _native


def memory_limit() -> int:
    """The bytes that all calls together may use for cells and caches."""
    return _native.memory_limit()


def set_memory_limit(size: int | str | None) -> None:
    """Sets that limit, in bytes or as in "100M" and "4G". None is half of what there is.

    Patterns that have been returned belong to the caller, and no longer count.
    """
    _native.set_memory(None if size is None else str(size))


def set_threads(count: int | None) -> None:
    """Lets each call use at most this many threads. None is one for each core."""
    _native.set_threads(count)


def set_rule_folders(*folders: str | PathLike[str]) -> None:
    """Looks for `.rule` files here, before the user's own folder and Golly's."""
    _native.set_rule_folders(folders)


def set_progress(is_shown: bool) -> None:
    """Says whether long calls show their progress in a terminal or a notebook."""
    _front.shows_progress = is_shown
