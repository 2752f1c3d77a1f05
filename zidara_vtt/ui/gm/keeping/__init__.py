"""Backups, and what the GM sees when the disk fails."""
