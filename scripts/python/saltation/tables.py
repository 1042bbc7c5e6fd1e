"""Reads the CSV files of a run."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from saltation.arrays import Array
from saltation.errors import InputError, UnknownNameError


class Columns(dict[str, Array]):
    """Arrays by name, with NaN where there was nothing to measure."""

    def __init__(self, source: Path, columns: Iterable[tuple[str, Array]] = ()) -> None:
        super().__init__(columns)
        self.source = source

    def __missing__(self, name: str) -> Array:
        raise UnknownNameError(self.source, name, self)

    def vectors(self, prefix: str) -> Array:
        """Three columns side by side: `floor.f` gives `floor.fx`, `floor.fy` and `floor.fz`."""
        return np.column_stack([self[prefix + axis] for axis in "xyz"])


def read_columns(path: Path) -> Columns:
    """Leaves out a last row that is still being written."""
    content = path.read_bytes()
    whole_rows = io.BytesIO(content[: content.rfind(b"\n") + 1])
    rows = csv.reader(io.TextIOWrapper(whole_rows, "utf-8", newline=""))
    try:
        names = next(rows, [])
        table = np.fromiter((value for row in rows for value in numbers(row, len(names))), float)
    except (ValueError, csv.Error) as error:
        raise InputError(f"{path}:{rows.line_num}: {error}") from error
    return Columns(path, ((name, table[k :: len(names)]) for k, name in enumerate(names)))


def numbers(row: list[str], count: int) -> list[float]:
    if len(row) != count:
        raise ValueError(f"the row has {len(row)} fields, and the header {count}")
    return [float(field or "nan") for field in row]
