"""Avatar Legends in the windows."""
