"""The rules themselves, which the actions call on."""
