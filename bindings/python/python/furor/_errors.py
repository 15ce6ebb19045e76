"""The exceptions. The compiled module raises these too."""


class Error(Exception):
    """A failure, with the message that the program would print.

    Its parts are `cause` and, where they are known, `remedy`, `file` and `line`.
    """

    __module__ = "furor"

    def __init__(
        self,
        message: str,
        cause: str | None = None,
        remedy: str | None = None,
        file: str | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(message)
        self.cause = cause or message
        self.remedy = remedy
        self.file = file
        self.line = line


class InputError(Error, ValueError):
    """A mistake in a scene, a file or an argument."""

    __module__ = "furor"


def refusal(cause: str, remedy: str) -> InputError:
    """An input error, worded as the library words its own."""
    return InputError(f"{cause} ({remedy})", cause, remedy)
