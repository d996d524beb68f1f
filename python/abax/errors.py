from __future__ import annotations


class AbaxError(ValueError):
    """Bad rules, options, moves or agents. Its text is the diagnostic that the command prints."""

    def __init__(self, diagnostic: str, cause: str = "", file: str | None = None,
                 line: int | None = None, column: int | None = None) -> None:
        super().__init__(diagnostic)
        self.cause = cause or diagnostic
        self.file = file
        self.line = line
        self.column = column


def whole_number(name: str, value: object, least: int, most: int) -> int:
    """Also takes NumPy's integers."""
    number = value.__index__() if hasattr(value, "__index__") else None
    if number is None or not least <= number <= most:
        raise AbaxError(f"`{name}` is a whole number from {least} to {most}, not {value!r}")
    return int(number)
