"""One visitor's state on the server, and the commands that change it."""
