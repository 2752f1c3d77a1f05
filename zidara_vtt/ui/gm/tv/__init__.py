"""The GM's side of the shared screen: its set-up, its camera, and keeping other windows off it."""
