"""Avatar Legends."""

# Here, so that menus can name them without loading the rules.
TITLE = "Avatar Legends"
EXAMPLES = {
    "rooftop-exchange": (
        "The rooftop exchange",
        "Three companions, a stolen ledger, and a captain who won't let it go.",
    ),
}
