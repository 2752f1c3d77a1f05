"""The rules of play, as functions over a draft."""
