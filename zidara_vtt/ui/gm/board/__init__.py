"""The GM's map with its tool rail, menus and small editors."""
