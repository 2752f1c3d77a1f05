"""Cards: small trees of parts that lay themselves out, paint and edit in place. They know no game."""
