"""The named results and the stages of a run, as its summary has them."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from saltation.errors import InputError, UnknownNameError


@dataclass(frozen=True)
class Measure:
    """The figures are in SI, and NaN where the series had too few rows."""

    value: float
    uncertainty: float  #: One standard deviation.
    unit: str
    text: str  #: As the run printed it, in the unit that the case asks for.
    definition: str
    note: str  #: Why it has no value, or why its value may mislead.
    columns: tuple[str, ...]  #: Those of the series that it is taken from.


@dataclass(frozen=True)
class Stage:
    name: str
    start: float
    end: float


class Measures(dict[str, Measure]):
    def __init__(self, source: Path) -> None:
        super().__init__()
        self.source = source

    def __missing__(self, name: str) -> Measure:
        raise UnknownNameError(self.source, name, self)


def measures_in(summary: dict[str, Any], source: Path) -> Measures:
    measures = Measures(source)
    try:
        for name, entry in summary.get("measures", {}).items():
            value, uncertainty = (
                math.nan if entry[key] is None else float(entry[key])
                for key in ("value", "uncertainty")
            )
            unit, text, words, note = (
                str(entry[key]) for key in ("unit", "text", "definition", "note")
            )
            columns = tuple(map(str, entry["columns"]))
            measures[name] = Measure(value, uncertainty, unit, text, words, note, columns)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{source} is damaged: its measures cannot be read") from error
    return measures


def stages_in(summary: dict[str, Any], source: Path) -> list[Stage]:
    try:
        entries = summary.get("stages", [])
        return [Stage(str(it["name"]), float(it["from"]), float(it["until"])) for it in entries]
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{source} is damaged: its stages cannot be read") from error
