"""Dune in the windows."""
