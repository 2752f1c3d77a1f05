"""The panels round the players' map. Only view types may be imported here."""
