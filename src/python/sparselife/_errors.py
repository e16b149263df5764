"""The exceptions, and the warning."""


class Error(Exception):
    """The base of all of sparselife's errors."""

    __module__ = "sparselife"


class InputError(Error, ValueError):
    """A pattern, a rule or an argument makes no sense. The message names the cause and place."""

    __module__ = "sparselife"


class UnknownNameError(InputError, KeyError):
    """No preset or entry of a library has this name. The message suggests close ones."""

    __module__ = "sparselife"

    def __str__(self) -> str:
        # KeyError would put the message in quotes.
        return Exception.__str__(self)


class FileError(Error, OSError):
    """A file cannot be read or written, or saving would destroy what it holds."""

    __module__ = "sparselife"


class MissingFileError(FileError, FileNotFoundError):
    """There is no such file or folder."""

    __module__ = "sparselife"


class LimitError(Error):
    """The work would pass a limit, such as that on coordinates or generations."""

    __module__ = "sparselife"


class OutOfMemoryError(LimitError, MemoryError):
    """The work would pass the limit that `set_memory_limit` sets."""

    __module__ = "sparselife"


class BuildError(Error):
    """There is no such gun, route, recipe or past. The message says why."""

    __module__ = "sparselife"


class PatternWarning(UserWarning):
    """Something was guessed or left out, as when a format cannot hold a pattern's rule."""

    __module__ = "sparselife"
