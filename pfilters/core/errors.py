"""The one exception that users are meant to see, and the checks that raise it."""

from collections.abc import Collection


class InputError(ValueError):
    """Input that cannot be answered. The message is one line: the cause, then the fix."""


class UsageError(InputError):
    """Options that do not go together. A command's exit status is then 2."""


def located(file: str, line: int, message: str) -> InputError:
    return InputError(f"{file}, line {line}: {message}")


def excerpt(text: str) -> str:
    return f"'{text[:40]}{'...' * (len(text) > 40)}'"


class SignError(InputError):
    """A fault in one sign, which the caller may be able to locate."""

    def __init__(self, sign: str, message: str) -> None:
        super().__init__(f"{excerpt(sign.partition(chr(10))[0])} {message}")
        self.sign = sign


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    """For the arguments of the Python API, which no command line has checked."""
    if value not in tuple(choices):
        raise InputError(f"{name} is {value!r}; choose from {', '.join(map(repr, choices))}")


def check_whole(name: str, value: object, least: int = 1, most: int | None = None) -> None:
    whole = value.__index__() if hasattr(value, "__index__") and not isinstance(value, bool) else None
    if whole is None or whole < least or (most is not None and whole > most):
        raise InputError(f"{name} is {value!r}; give a whole number from {least}" + (f" to {most:,}" if most else ""))
