"""Tables of data: reading them as people save them, and matching their values to states."""
