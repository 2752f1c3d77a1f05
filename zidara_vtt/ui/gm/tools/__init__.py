"""The GM's map tools. Each owns its icon, key, cursor and hint, and only ever submits actions."""
