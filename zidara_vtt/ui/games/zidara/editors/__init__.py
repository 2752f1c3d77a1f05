"""Sheets and quick entry, where each edit is an action at once."""
