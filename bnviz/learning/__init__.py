"""Tables and graphs from data. Long work is a generator of the best result so far."""
