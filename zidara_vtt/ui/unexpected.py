"""For code that catches an unexpected exception in order to go on, and must not hide it."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

P = ParamSpec("P")


def report_unexpected(error: Exception, outcome: str) -> None:
    """It takes the road of one that nobody caught. `outcome` tells the GM what became of the action."""
    if outcome:
        error.add_note(outcome)
    sys.excepthook(type(error), error, error.__traceback__)


def contained(paint: Callable[P, None]) -> Callable[P, None]:
    """For what Qt calls from inside a `super().paintEvent`. An exception that left it would crash PySide."""

    @wraps(paint)
    def safely(*args: P.args, **keywords: P.kwargs) -> None:
        try:
            paint(*args, **keywords)
        except Exception as error:
            report_unexpected(error, "")

    return safely
