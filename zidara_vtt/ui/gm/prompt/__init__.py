"""The tray in which any game's rolls and choices are answered."""
