"""The Learn page, a module for each of its steps."""
