"""One package for each game, each unaware of the others."""
