class Failure(Exception):
    """The run cannot do what was asked. The message is one line, for the user."""
