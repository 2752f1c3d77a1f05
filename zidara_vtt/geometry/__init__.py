"""Grids, distance, reach and lines of fire, in cells."""
