"""The Learn page: its state, and its data, counts and searches as tables and pictures."""
