"""Plans of computations, made from names and sizes before any number is touched."""
