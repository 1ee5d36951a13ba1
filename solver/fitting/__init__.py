"""Learning a variant's weights and grades. Nothing here is needed to solve a deal."""

# No figure is ever reported on these deals.
TRAINING_DEALS = range(500_001, 900_001)
