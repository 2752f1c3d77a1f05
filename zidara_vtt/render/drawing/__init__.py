"""Paints drawn maps."""
