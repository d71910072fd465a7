"""The exceptions whose messages are shown to the user."""


class Failure(Exception):
    """The run cannot do what was asked. The message is one line, for the user."""


class Refusal(Exception):
    """A file is past a stated limit. It stays as it is, and the message becomes a finding."""
