"""Avatar Legends."""
