"""The rules, as functions and generators over a draft."""
