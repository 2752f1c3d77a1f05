"""Zi'Dara, by the edition of 2026-10-16."""
