"""Records, actions, changes and prompts: what every game is built from."""
