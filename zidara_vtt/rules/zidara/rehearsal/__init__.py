"""Playing a scene many times over, through the real rules, on a copy of it."""
