"""Sites in the window: the dock, the quick controls of a place, and the sheets."""
