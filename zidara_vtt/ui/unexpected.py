"""For code that catches an unexpected exception in order to go on, and must not hide it."""

import sys


def report_unexpected(error: Exception, outcome: str) -> None:
    """It takes the road of one that nobody caught. `outcome` tells the GM what became of the action."""
    if outcome:
        error.add_note(outcome)
    sys.excepthook(type(error), error, error.__traceback__)
