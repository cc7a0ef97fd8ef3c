"""Facts about a directed acyclic graph, given as a mapping from each node to its parents."""
