"""Exact odds. `faces`, `contest` and `blocking` count; the rest say what is counted, and word it."""

from zidara_vtt.rules.zidara.odds.terms import reckon

__all__ = ["reckon"]
