"""What a network has to say, put together from exact queries."""
