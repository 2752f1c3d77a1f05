"""The Fog tool."""
