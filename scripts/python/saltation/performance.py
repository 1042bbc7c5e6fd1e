"""Reads the record of a run's kernel launches, whole or folded, while it grows or after."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from saltation.arrays import Array
from saltation.errors import InputError, UnknownNameError
from saltation.files import open_hdf5
from saltation.tables import Columns

#: A file of format 1 holds whole parts; one of format 2 is a span, or only links to parts. One of
#: format 3 is a part or a span with links to the files that hold most ranks' tables.
LINKS_FORMAT, NEWEST_FORMAT = 2, 3
FILE_NAME = re.compile(r"(span|part)_(\d{6,})(?:-(\d{6,}))?\.h5")
SHAPE_COLUMNS = (
    *("blocks", "threads", "registers", "shared_bytes"),
    *("blocks_per_sm", "limiter", "sms", "max_threads_per_sm"),
)
MEAN_COLUMNS = ("items", "bytes", "flops", "occupancy", "waves", "tail_fill")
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


@dataclass(frozen=True)
class File:
    """Its name says which parts of the record it stands for."""

    path: Path
    folded: bool = False
    first: int = 0
    last: float = math.inf

    def pieces(self, root: Any) -> list[tuple[int, float, str]]:
        """The first part, the last part and the name of each group that counts."""
        if self.folded:
            return [(self.first, self.last, f"span_{self.first:06}")]
        if root.attrs.get("format") == LINKS_FORMAT:
            if not self.path.with_suffix("").is_dir():
                raise InputError(
                    f"{self.path} only links to the files in {self.path.with_suffix('')}, which "
                    "are missing; copy that folder along with it"
                )
            return []
        numbers = sorted(int(name.removeprefix("part_")) for name in root)
        return [(it, it, f"part_{it:06}") for it in numbers if self.first <= it <= self.last]


class Performance:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __bool__(self) -> bool:
        return bool(self._files())

    @cached_property
    def records(self) -> Columns:
        """A row for each kernel in one shape over some steps, with `rank` and `seconds`.

        It ran `steps` times from `first_step` to before `end_step`. Folded rows have means.
        """
        return self._joined(self._visit(read_records))

    @cached_property
    def spans(self) -> Columns:
        """The folded rows of `records`, with the extremes of their times, waves and occupancy."""
        return self._joined(self._visit(read_spans, only_folded=True))

    @cached_property
    def samples(self) -> Columns:
        """A row for each sampled launch, with its `rank` and `kernel`."""
        return self._joined(self._visit(read_samples))

    @cached_property
    def cards(self) -> dict[int, Card]:
        """By rank; none on the CPU. A resumed run gives those that it ran on last."""
        return {rank: card for rank, card in self._visit(read_card) if card}

    def launches(self, kernel: str) -> Columns:
        """`rank`, `step` and `seconds` of each launch of one kernel that is not folded."""
        kernels = list(map(str, np.unique(self.records.get("kernel", []))))
        if kernel not in kernels:
            raise UnknownNameError(f"the record in {self.folder}", kernel, kernels)
        return self._joined(self._visit(lambda group: read_launches(group, kernel)))

    def _files(self) -> list[File]:
        """A file comes before any that it overrules, which a killed run may have left."""
        files = [File(path) for path in self.folder.glob("performance.h5")]
        for path in self.folder.glob("performance/*.h5"):
            if name := FILE_NAME.fullmatch(path.name):
                files.append(File(path, name[1] == "span", int(name[2]), int(name[3] or name[2])))
        return sorted(files, key=lambda file: (not file.folded, file.first, -file.last))

    def _visit(
        self, read: Callable[[Any], Found], only_folded: bool = False
    ) -> list[tuple[int, Found]]:
        """Each rank's share of each span, and then of each whole part."""
        shares: list[tuple[int, Found]] = []
        reached: float = -1
        for file in self._files():
            if only_folded and not file.folded:
                break
            try:
                with open_hdf5(file.path, NEWEST_FORMAT) as root:
                    for first, last, name in file.pieces(root):
                        if first > reached:
                            shares += enumerate(read(root[name][table]) for table in root[name])
                            reached = last
            except (FileNotFoundError, InputError):
                if file in self._files():
                    raise
                return self._visit(read, only_folded)  # The run has just replaced it.
        return shares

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


def read_statistic(sums: Any, name: str) -> Array:
    """The weights, sums, least and greatest values of the rows."""
    return np.reshape(sums[name][:], (-1, 4)).T


def read_mean(sums: Any, name: str) -> Array:
    weight, total, _, _ = read_statistic(sums, name)
    return np.where(weight > 0, total, np.nan) / np.where(weight > 0, weight, 1)


def read_folded_records(sums: Any) -> Table:
    names = ("kernel", "first_step", "end_step", *SHAPE_COLUMNS)
    table = {name: read_column(sums[name]) for name in names}
    table |= {name: read_mean(sums, name) for name in MEAN_COLUMNS}
    for name in ("gap_nanoseconds", "hidden_nanoseconds"):
        weight, total, _, _ = read_statistic(sums, name)
        table[name] = np.where(weight > 0, total.round(), -1).astype(int)
    launches, nanoseconds, _, _ = read_statistic(sums, "nanoseconds")
    return table | {"steps": launches.astype(int), "seconds": nanoseconds / 1e9}


def read_spans(group: Any) -> Table:
    sums = group["sums"]
    table = read_folded_records(sums)
    table["achieved_occupancy"] = read_mean(sums, "achieved_occupancy")
    table["least_seconds"], table["greatest_seconds"] = (
        read_statistic(sums, "nanoseconds")[2:] / 1e9
    )
    for name in ("waves", "occupancy", "achieved_occupancy"):
        table[f"least_{name}"], table[f"greatest_{name}"] = read_statistic(sums, name)[2:]
    return table


def read_records(group: Any) -> Table:
    if "sums" in group:
        return read_folded_records(group["sums"])
    names = group.keys() - {"nanoseconds", "samples", "card"}
    table = {name: read_column(group[name]) for name in sorted(names)}
    steps = table["steps"] = table["steps"].astype(int)
    owners = np.repeat(np.arange(len(steps)), steps)
    table["seconds"] = np.bincount(owners, group["nanoseconds"][:], len(steps)) / 1e9
    return table | {"end_step": table["first_step"] + steps}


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
