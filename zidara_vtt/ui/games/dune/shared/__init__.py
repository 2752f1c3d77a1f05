"""What the shared screen shows of Dune. It knows only the players' view."""
