"""What is raised when the user's files or words are at fault."""

import difflib
from collections.abc import Collection

#: Exit codes, as the program has them.
BAD_INPUT, UNSTABLE, MACHINE, STOPPED = 2, 3, 4, 75


class InputError(Exception):
    """Says where the input is wrong, and what to write instead."""


class UnknownNameError(InputError, KeyError):
    def __init__(self, owner: object, name: object, known: Collection[str]) -> None:
        advice = f"; {suggestion(str(name), known)}" if known else ""
        super().__init__(f'{owner} has no "{name}"{advice}')

    def __str__(self) -> str:
        return str(self.args[0])


def suggestion(word: str, known: Collection[str]) -> str:
    nearest = difflib.get_close_matches(word.lower(), known, 1)
    return f'did you mean "{nearest[0]}"?' if nearest else f"write one of {', '.join(known)}"
