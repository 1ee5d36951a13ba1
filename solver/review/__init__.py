"""Judging a played game: its chances, its mistakes and luck, and the moves that a win wasted."""
