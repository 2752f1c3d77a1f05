"""Dune: conflicts of zones, assets and Momentum."""

# Here, so that menus can name them without loading the rules.
TITLE = "Dune"
EXAMPLES = {
    "facility-raid": (
        "The facility raid",
        "Two ornithopters, a cannon turret, and a commander who knows.",
    ),
}
