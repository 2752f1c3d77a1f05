"""Builds the views of both windows."""
