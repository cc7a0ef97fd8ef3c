"""Exact inference: plans made from names and sizes, and the one runner that executes them."""
