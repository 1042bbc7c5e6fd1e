"""Reads the record of a run's kernel launches, whether it is merged or still in parts."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from saltation.arrays import Array
from saltation.errors import UnknownNameError
from saltation.files import open_hdf5
from saltation.tables import Columns

#: What stands for a column that an older file lacks.
UNCOUNTED = {"flops": 0, "gap_nanoseconds": -1, "hidden_nanoseconds": -1}
SAMPLE_COLUMNS = ("step", "stream", "start", "end", "achieved_occupancy", "tail_loss", "sm_balance")

Table = dict[str, Array]
Found = TypeVar("Found")


@dataclass(frozen=True)
class Card:
    """A GPU and its measured ceilings, which are NaN where they were not measured."""

    name: str
    host: str
    bytes_per_second: float
    flops_per_second: float


class Performance:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __bool__(self) -> bool:
        return bool(self._files())

    @cached_property
    def records(self) -> Columns:
        """A row for each kernel in one shape over a span of steps, with `rank` and `seconds`."""
        return self._joined(self._visit(read_records))

    @cached_property
    def samples(self) -> Columns:
        """A row for each sampled launch, with its `rank` and `kernel`."""
        return self._joined(self._visit(read_samples))

    @cached_property
    def cards(self) -> dict[int, Card]:
        """By rank; none on the CPU. A resumed run gives those that it ran on last."""
        return {rank: card for rank, card in self._visit(read_card) if card}

    def launches(self, kernel: str) -> Columns:
        """`rank`, `step` and `seconds` of each launch of one kernel."""
        kernels = list(map(str, np.unique(self.records.get("kernel", []))))
        if kernel not in kernels:
            raise UnknownNameError(f"the record in {self.folder}", kernel, kernels)
        return self._joined(self._visit(lambda group: read_launches(group, kernel)))

    def _files(self) -> list[Path]:
        parts = sorted(self.folder.glob("performance/part_*.h5"))
        return [*self.folder.glob("performance.h5"), *parts]

    def _visit(self, read: Callable[[Any], Found]) -> list[tuple[int, Found]]:
        """Each rank's share of each part. A killed run may hold a part in two files."""
        parts: dict[str, list[tuple[int, Found]]] = {}
        for path in self._files():
            try:
                with open_hdf5(path) as file:
                    for name in file.keys() - parts.keys():
                        parts[name] = list(enumerate(map(read, file[name].values())))
            except FileNotFoundError:
                if path in self._files():
                    raise
                return self._visit(read)  # The run has just merged its parts.
        return [share for name in sorted(parts) for share in parts[name]]

    def _joined(self, shares: list[tuple[int, Table]]) -> Columns:
        tables = [
            {"rank": np.full(len(next(iter(table.values()))), rank), **table}
            for rank, table in shares
            if table
        ]
        names = tables[0] if tables else {}
        columns = ((name, np.concatenate([table[name] for table in tables])) for name in names)
        return Columns(self.folder / "performance.h5", columns)


def read_column(dataset: Any) -> Array:
    return np.asarray(dataset.asstr()[:], str) if dataset.dtype.kind in "OS" else dataset[:]


def read_records(group: Any) -> Table:
    names = group.keys() - {"nanoseconds", "samples", "card"}
    table = {name: read_column(group[name]) for name in sorted(names)}
    steps = table["steps"] = table["steps"].astype(int)
    owners = np.repeat(np.arange(len(steps)), steps)
    table["seconds"] = np.bincount(owners, group["nanoseconds"][:], len(steps)) / 1e9
    return {name: np.full(len(steps), value) for name, value in UNCOUNTED.items()} | table


def read_launches(group: Any, kernel: str) -> Table:
    steps = group["steps"][:].astype(int)
    step = np.repeat(group["first_step"][:] - (steps.cumsum() - steps), steps)
    step += np.arange(len(step))
    wanted = np.repeat(read_column(group["kernel"]) == kernel, steps)
    return {"step": step[wanted], "seconds": group["nanoseconds"][:][wanted] / 1e9}


def read_samples(group: Any) -> Table:
    if "samples" not in group:
        return {}
    table = {name: group["samples"][name][:] for name in SAMPLE_COLUMNS}
    return {"kernel": read_column(group["kernel"])[group["samples/record"][:]], **table}


def read_card(group: Any) -> Card | None:
    if "card" not in group:
        return None
    card = group["card"]
    name, host = (str(read_column(card[key])[0]) for key in ("name", "host"))
    rates = (float(card.attrs[key]) for key in ("bytes_per_second", "flops_per_second"))
    return Card(name, host, *rates)
