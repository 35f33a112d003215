"""What can be wrong with a program that parses."""


class ProgramError(Exception):
    """A type error, or a value that no pattern fits."""

    def __init__(self, line: int, message: str = "no pattern fits") -> None:
        super().__init__(line, message)
        self.line, self.message = line, message
