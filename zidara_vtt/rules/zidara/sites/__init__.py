"""Exploring: sites, their places, traps and alarm."""
