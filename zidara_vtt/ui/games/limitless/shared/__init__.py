"""What the players see. It is drawn from view types alone, and the GM's docks borrow from it."""
