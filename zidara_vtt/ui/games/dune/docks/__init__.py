"""The cards round the GM's map."""
