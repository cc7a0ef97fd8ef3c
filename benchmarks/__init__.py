"""Measurements to run by hand. docs/speed.md has the figures and the method."""
