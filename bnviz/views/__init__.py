"""Networks, tables and steps as plain data for a page to draw."""
