"""The tray under the map, in which tests are built."""
