"""One module for each format that is exported as text."""
