"""One module for each map format."""
