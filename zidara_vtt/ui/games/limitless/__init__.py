"""LIMITLESS in the GM's window and on the shared screen."""
