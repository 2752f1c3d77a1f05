"""LIMITLESS: simultaneous rounds, resolved in order of Intensity."""

# Here, so that menus can name them without loading the rules.
TITLE = "LIMITLESS"
EXAMPLES = {
    "roadside-ambush": (
        "The roadside ambush",
        "Three travellers, a felled tree, and sixty seconds to decide.",
    ),
}
