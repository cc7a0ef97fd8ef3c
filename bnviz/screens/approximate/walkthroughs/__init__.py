"""The slides that show the first steps of each approximate method."""
