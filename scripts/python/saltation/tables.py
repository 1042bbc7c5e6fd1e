"""Reads the CSV files of a run."""

import csv
import io
import re
from array import array
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from saltation.arrays import Array
from saltation.errors import InputError, UnknownNameError

#: The program writes this before a name that a spreadsheet would take for a formula.
APOSTROPHE = re.compile(r"^'(?=[' \t\r]*[=+\-@])")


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


def read_columns(path: Path, labels: int = 0) -> Columns:
    """The first `labels` columns are text. Leaves out a last row that is still being written."""
    content = path.read_bytes()
    whole_rows = io.BytesIO(content[: content.rfind(b"\n") + 1])
    rows = csv.reader(io.TextIOWrapper(whole_rows, "utf-8-sig", newline=""))
    texts: list[str] = []
    numbers = array("d")
    try:
        names = [APOSTROPHE.sub("", name) for name in next(rows, [])]
        if len(names) == 1 and re.search("[;\t]", names[0]):
            raise ValueError("it has semicolons or tabs; save it with commas and decimal points")
        for row in rows:
            if len(row) != len(names):
                raise ValueError(f"the row has {len(row)} fields, and the header {len(names)}")
            texts += [APOSTROPHE.sub("", text) for text in row[:labels]]
            numbers.extend(float(field or "nan") for field in row[labels:])
    except (ValueError, csv.Error) as error:
        raise InputError(f"{path}:{rows.line_num}: {error}") from error
    columns = dealt(np.array(texts, str), labels) + dealt(np.array(numbers), len(names) - labels)
    return Columns(path, zip(names, columns, strict=False))


def read_header(path: Path) -> list[str]:
    """Empty if there is no such file."""
    try:
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            return [APOSTROPHE.sub("", name) for name in next(csv.reader(file), [])]
    except FileNotFoundError:
        return []
    except csv.Error as error:
        raise InputError(f"{path}:1: {error}") from error


def dealt(values: Array, columns: int) -> list[Array]:
    return [values[k::columns] for k in range(columns)]
