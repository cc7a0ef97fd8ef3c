"""Restoring from the `bnviz` property whatever still fits the file.

Another tool may have changed anything since the file was saved, and it keeps the property as it
was. So what the file itself says always wins, and the property is matched with it by name.
"""
