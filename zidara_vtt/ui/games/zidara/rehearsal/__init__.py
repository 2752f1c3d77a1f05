"""The window in which a GM rehearses a scene."""
