"""Keeps a command from replacing a file that it did not write."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from saltation.errors import InputError
from saltation.files import drafting

#: In each folder, a line for each file that the package has written there, as sha256sum prints it.
REGISTER = ".saltation-written"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft that takes the place only of what the package wrote and nobody has changed since."""
    target = path.resolve()
    register = target.with_name(REGISTER)
    if has_content(path) and not (register.exists() and entry(target) in register.read_bytes()):
        raise in_the_way(path)
    with drafting(path) as draft:
        yield draft
        if draft != path:
            with register.open("ab") as file:
                file.write(entry(draft, target.name))


def refuse_if_foreign(path: Path, beginning: bytes) -> None:
    """For a kind of file that is known by its first bytes."""
    if has_content(path):
        with path.open("rb") as file:
            if file.read(len(beginning)) != beginning:
                raise in_the_way(path)


def has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def in_the_way(path: Path) -> InputError:
    return InputError(
        f"{path} is in the way, and is not known to be as saltation wrote it; move or remove it, "
        "or write somewhere else"
    )


def entry(path: Path, name: str = "") -> bytes:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return f"{digest.hexdigest()}  {name or path.name}\n".encode(errors="surrogateescape")
