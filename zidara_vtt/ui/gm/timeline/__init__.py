"""The timeline: the window as it was, and the controls that move through it."""
