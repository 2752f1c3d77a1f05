"""The GM's cards for the round and the crew."""
