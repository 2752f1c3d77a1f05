"""The tray under the map: moves, approaches, stance rolls and techniques."""
