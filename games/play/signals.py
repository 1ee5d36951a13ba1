"""Each is sent with `game`, inside the transaction and under the player's lock."""

from django.dispatch import Signal

# Once per game, when it is won or given up. A game given up untouched counts for nothing.
game_ended = Signal()

# When a daily that goes on has its first move, a higher score or a lower tier, or any game becomes
# assisted.
result_changed = Signal()
