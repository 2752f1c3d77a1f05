"""Errors whose message is written for the GM and shown as it is."""


class UserError(Exception):
    pass


class Refusal(UserError):
    """An action that can't be taken. One that only breaks a rule of the game can be overruled."""

    def __init__(self, message: str, *, overrulable: bool = False) -> None:
        super().__init__(message)
        self.overrulable = overrulable


class FileError(UserError):
    """A file that can't be read or written. The message names the file and the cause."""


class StaleError(FileError):
    """Another program changed the campaign after we read it."""


class ReplacedError(StaleError):
    """The file now holds a version that lacks some of what we wrote."""


class DamagedError(FileError):
    """A campaign that must not be written to."""


class UnwritableError(FileError):
    """A campaign that is whole, but takes no writes just now."""


class NewerError(FileError):
    """A campaign in a format that only a later version reads."""


class LimitError(FileError):
    """A campaign that holds more than the stated limits allow."""
