"""Reads the folder that a run writes."""

import csv
import json
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import h5py
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def read_snapshot(path: Path) -> dict[str, Array]:
    """The grains' `position` and every other field, in the order of their ids."""
    with h5py.File(path) as file:
        fields = {name: data[:] for name, data in file["VTKHDF/PointData"].items()}
        fields["position"] = file["VTKHDF/Points"][:]
    order = fields["id"].argsort() if "id" in fields else slice(None)
    return {name: values[order] for name, values in fields.items()}


class Results:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def summary(self) -> dict[str, Any]:
        return dict(json.loads((self.folder / "summary.json").read_text(encoding="utf-8")))

    @cached_property
    def series(self) -> dict[str, Array]:
        """The columns of series.csv, with NaN where there was nothing to measure."""
        with (self.folder / "series.csv").open(newline="", encoding="utf-8") as file:
            names, *rows = csv.reader(file)
        table = np.array([[float(field or "nan") for field in row] for row in rows])
        return dict(zip(names, table.T, strict=True))

    def vectors(self, prefix: str) -> Array:
        """Three columns side by side: `floor.f` gives `floor.fx`, `floor.fy` and `floor.fz`."""
        return np.column_stack([self.series[prefix + axis] for axis in "xyz"])

    def snapshot_files(self, kind: str = "particles") -> list[Path]:
        return sorted((self.folder / "snapshots").glob(f"{kind}_*.vtkhdf"))

    def snapshot(self, index: int) -> dict[str, Array]:
        return read_snapshot(self.snapshot_files()[index])
