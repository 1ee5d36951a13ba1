"""The compiled search of the open games, and the parts that every kernel shares. All private."""
