"""Sheets, and quick entry."""
