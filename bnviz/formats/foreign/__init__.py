"""The formats of GeNIe, Hugin, Netica and the rest: one module for each, and what they share."""
