"""`cudashim install`. This is no interface: only the command runs it."""


class InstallError(Exception):
    """A failure whose text is all that the user needs."""
