"""The Homework page."""
