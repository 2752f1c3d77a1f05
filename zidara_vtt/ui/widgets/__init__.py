"""Widgets that every game builds its docks and panels from."""
