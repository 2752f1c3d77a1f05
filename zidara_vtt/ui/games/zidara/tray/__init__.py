"""The tray under the map, where rolls and telegraphs are built."""
