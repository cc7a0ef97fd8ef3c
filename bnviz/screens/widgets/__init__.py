"""The parts that several pages are made of: controls, tables and slides."""
