"""The tool that draws maps."""
