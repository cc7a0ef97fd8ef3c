"""Pictures of a network. In each, users' names stay text."""
