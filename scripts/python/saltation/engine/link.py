"""What the parts of a Simulation share: the run itself, and what has been read of it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from saltation.engine.sealed import Sealed
from saltation.errors import UnknownNameError

Value = TypeVar("Value")


class Link:
    def __init__(self, handle: Any) -> None:
        self.handle = handle
        self.status = handle.status()  # It keeps itself up to date.
        self._outline = (self.status.generation, handle.outline())
        self._read: dict[object, Any] = {}

    @property
    def outline(self) -> Any:
        """The names of the present stage, and where it runs."""
        if self._outline[0] != self.status.generation:
            self._outline = (self.status.generation, self.handle.outline())
        return self._outline[1]

    @property
    def time(self) -> float:
        # 20,000 steps of 0.1 ms are to be 2 s, not an ulp less.
        return float(f"{self.status.time:.14g}")

    def once(self, key: object, read: Callable[[], Value]) -> Value:
        """Calls `read` only if the run has changed since that was last done for the key."""
        if key not in self._read:
            self._read[key] = read()
        value: Value = self._read[key]
        return value

    def changing(self) -> Any:
        """The handle, for a call that changes the run."""
        self._read.clear()
        return self.handle

    def readings(self) -> dict[str, float]:
        row: dict[str, float] = self.once("readings", self.handle.readings)
        return row


class Named(Sealed, Mapping[str, Value]):
    """A mapping whose names may change with the stage, and which corrects a misspelt one."""

    def __init__(
        self, owner: str, names: Callable[[], list[str]], get: Callable[[str], Value]
    ) -> None:
        self._owner, self._names, self._get = owner, names, get
        self._seal(f"the {owner} are read by name, and changed only by their own methods")

    def index(self, name: str) -> int:
        names = self._names()
        if name not in names:
            raise UnknownNameError(self._owner, name, names)
        return names.index(name)

    def __getitem__(self, name: str) -> Value:
        self.index(name)
        return self._get(name)

    def __contains__(self, name: object) -> bool:
        return name in self._names()

    def __iter__(self) -> Iterator[str]:
        return iter(self._names())

    def __len__(self) -> int:
        return len(self._names())

    def __repr__(self) -> str:
        return f"<{self._owner}: {', '.join(self)}>"
