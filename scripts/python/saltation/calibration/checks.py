"""Has the program check a plan's cases, columns and units before anything runs."""

import json
import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from saltation.calibration.plan import Experiment, Plan, Target
from saltation.errors import InputError, suggestion
from saltation.program import Program, RunError, Settings, set_options


@dataclass(frozen=True)
class Unit:
    """In SI, as `offset + factor * value`."""

    factor: float = 1
    offset: float = 0


@dataclass(frozen=True)
class Checked:
    """The unit of each target, by its name, and the cases' warnings."""

    units: dict[str, Unit]
    warnings: list[str]


class CaseChecker:
    def __init__(self, program: Program, experiment: Experiment) -> None:
        """Checks the case at the high and at the low ends of the ranges."""
        self.program, self.experiment = program, experiment
        for share in (1, 0):
            self.settings = experiment.settings_at(np.full(len(experiment.keys), share))
            try:
                facts = self.facts({})
            except RunError as error:
                raise experiment.origin.error(f"cannot be run:\n{error.message.strip()}") from error
        self.measures: list[str] = list(facts.get("measures", {}))
        self.warnings: list[str] = facts["warnings"]

    def facts(self, more: Settings) -> dict[str, Any]:
        options = set_options({**self.experiment.settings, **self.settings}) + set_options(more)
        return dict(
            json.loads(self.program.call("check", self.experiment.file, "--json", *options))
        )

    def facts_of(self, target: Target) -> dict[str, Any]:
        """The program reads the target's measure as one of the case's, in the value's unit."""
        more: dict[str, object]
        if isinstance(target.measure, dict):
            name, more = "target", {"measure": {"target": target.measure}}
        else:
            name, more = target.measure, {}
            if name not in self.measures:
                cure = suggestion(name, self.measures) if self.measures else "add it to the case"
                raise target.origin["measure"].error(f'the case has no measure "{name}"; {cure}')
        try:
            facts = self.facts(more | {f"measure.{name}.unit": target.unit or None})
        except RunError as error:
            raise objection(target, name, error.message) from error
        for warning in facts["warnings"]:
            if f": measure.{name}." in warning:
                raise objection(target, name, warning)
        return dict(facts["measures"][name])

    def unit_of(self, target: Target) -> Unit:
        facts = self.facts_of(target)
        if facts["unit"] == "rad" and not target.unit and target.value > np.pi / 2:
            raise target.origin["value"].error(
                f'a bare angle is in radians; for degrees, write "{target.value:g} deg"'
            )
        return Unit(facts["factor"], facts["offset"])


def objection(target: Target, name: str, message: str) -> InputError:
    """What the program says of a key of the measure, at the target's place."""
    found = re.search(rf": measure\.{re.escape(name)}\.(\w+)[.\d]*: (.*)", message)
    key, text = found.groups() if found else ("", message.strip())
    whole = target.origin.get("measure") or target.origin["column"]
    return target.origin.get("value" if key == "unit" else key, whole).error(text)


def check(plan: Plan, program: Program) -> Checked:
    cases = {it.name: CaseChecker(program, it) for it in plan.experiments}
    return Checked(
        {target.name: cases[target.experiment].unit_of(target) for target in plan.targets},
        [warning for case in cases.values() for warning in case.warnings],
    )
