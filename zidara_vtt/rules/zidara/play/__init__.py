"""The procedures that the actions share."""
