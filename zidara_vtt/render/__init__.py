"""Paints view records without widgets."""
