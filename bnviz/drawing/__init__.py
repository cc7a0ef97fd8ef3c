"""Layout, card geometry, number formats and formula notation, shared by the pages and exports."""
