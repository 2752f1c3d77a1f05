"""What every game builds its part of the GM's window from."""
