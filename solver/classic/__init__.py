"""The solver of the one-pack games with face-down cards, cells or endless passes. All private."""
