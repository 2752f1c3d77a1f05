"""What a screen may show, and the projection that builds it."""
