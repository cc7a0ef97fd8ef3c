"""Networks, factors, findings and documents, as plain immutable data."""
