"""Everything about cards that needs no database."""
