"""Each game's docks and shared-screen panels."""
