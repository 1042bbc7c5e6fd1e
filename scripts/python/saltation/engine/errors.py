"""The program's errors, as exceptions."""

import re

from saltation.errors import BAD_INPUT, UNSTABLE, InputError

#: What an option of the command is called here.
ARGUMENTS = {
    "--overwrite": "overwrite=True",
    "--resume": "resume=True",
    "--output": "output",
    "--backend cuda": 'backend="cuda"',
    "--backend cpu": 'backend="cpu"',
    "--set": "set",
}
OPTION = re.compile(rf"(?<!\S)(?:{'|'.join(ARGUMENTS)})\b")

#: Stands for the file of a case that has none. Its lines would mean nothing to the caller.
NO_FILE = "<dictionary>"
NO_PLACE = re.compile(rf"^.*{NO_FILE}[:\d]*: ", re.MULTILINE)


class UnstableError(RuntimeError):
    """The run has blown up, and is closed. The message says where, and what to change."""


class MachineError(RuntimeError):
    """The memory, the disk, the GPU or MPI has failed, and the run is closed."""


def error_for(code: int, message: bytes) -> Exception:
    kind = {BAD_INPUT: InputError, UNSTABLE: UnstableError}.get(code, MachineError)
    text = NO_PLACE.sub("", message.decode(errors="replace"))
    return kind(OPTION.sub(lambda found: ARGUMENTS[found[0]], text))
