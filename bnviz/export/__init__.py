"""Saving a document as a network file, a picture, a report or a script."""
