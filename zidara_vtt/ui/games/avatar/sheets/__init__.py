"""Sheets, and the lines that start them."""
