"""Data, counts and searches, as rows and pictures to draw."""
