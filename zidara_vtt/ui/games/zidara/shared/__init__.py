"""What the players see round the map. Only view types may be imported here."""
