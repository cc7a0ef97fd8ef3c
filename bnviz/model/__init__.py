"""The model as immutable data: nodes, definitions, networks, plates, factors and evidence."""
