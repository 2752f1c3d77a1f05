"""The scene graph, for both windows."""
