"""Zi'Dara in the windows."""
