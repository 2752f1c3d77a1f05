"""Zi'Dara, by the edition of 2026-10-16."""

# Here, so that menus can name them without loading the rules.
TITLE = "Zi'Dara"
EXAMPLES = {
    "vane-manor": ("The Vane manor", "Four thieves, two Iron Wardens, and a house about to wake."),
    "library-vaults": ("The library vaults", "A site of four places, a trap, a sleeper and an alarm."),
}
