"""Dune: conflicts of zones, assets and Momentum."""
