"""Builds what each screen shows of the game."""
