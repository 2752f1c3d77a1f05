"""LIMITLESS: simultaneous rounds, resolved in order of Intensity."""
