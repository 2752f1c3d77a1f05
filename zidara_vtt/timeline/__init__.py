"""Looking back over a campaign: its past states, its checkpoints, and what is plotted and told of them."""
