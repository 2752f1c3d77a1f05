"""Notes, the search, and what is put over the players' map."""
