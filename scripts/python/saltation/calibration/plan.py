"""What a calibration file asks for."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from saltation.arrays import Array
from saltation.calibration.document import Quantity, Value, read_document
from saltation.errors import suggestion

FORMAT = 1
MOST_PARAMETERS = 8
#: The surrogates take time as the cube of this.
MOST_MEMBERS = 2000
#: Of all that a run can write, members need only the series.
LEAN = {"output.snapshots": "none", "output.checkpoints": "none", "execution.record": "false"}
#: The keys of a target that make a measure of its own.
MEASURE_KEYS = ("column", "take", "from", "until", "stage", "per")


@dataclass(frozen=True)
class Parameter:
    """The search sees only shares: 0 at the low end of the range, and 1 at the high."""

    name: str
    low: float
    high: float
    unit: str = ""
    logarithmic: bool = False

    def values(self, shares: Array) -> Array:
        if self.logarithmic:
            return self.low * (self.high / self.low) ** shares
        return self.low + (self.high - self.low) * shares

    def share(self, value: float) -> float:
        if self.logarithmic:
            return float(np.log(value / self.low) / np.log(self.high / self.low))
        return (value - self.low) / (self.high - self.low)

    def setting(self, share: float) -> str:
        return str(Quantity(float(self.values(np.array(share))), self.unit))


@dataclass(frozen=True)
class Experiment:
    """A case, and the key paths in it that each parameter sets."""

    name: str
    file: Path
    settings: dict[str, object]
    keys: dict[Parameter, list[str]]
    origin: Value = field(compare=False)

    def settings_at(self, shares: Array) -> dict[str, object]:
        pairs = zip(self.keys.items(), shares, strict=True)
        return {key: it.setting(share) for (it, keys), share in pairs for key in keys}


@dataclass(frozen=True)
class Target:
    name: str
    experiment: str
    measure: dict[str, object] | str  #: Its own, or the name of one of its case's.
    value: float
    uncertainty: float  #: One standard deviation.
    unit: str
    origin: dict[str, Value] = field(compare=False)


@dataclass(frozen=True)
class Plan:
    parameters: list[Parameter]
    experiments: list[Experiment]
    targets: list[Target]
    members: int  #: In each round.
    rounds: int
    repeats: int
    seed: int


def named(section: Value, what: str) -> dict[str, Value]:
    entries = section.entries()
    if not entries:
        raise section.error(f"is empty; add a {what}")
    for name, value in entries.items():
        if not re.fullmatch(r"\w[\w -]{0,59}", name):
            raise value.error(
                'cannot be a name; write up to 60 letters, digits, "_", "-" or spaces'
            )
    return entries


def read_parameter(name: str, entry: Value) -> Parameter:
    keys = entry.entries(["range", "key", "scale"], required=["range"])
    ends = [end.quantity() for end in keys["range"].one_or_more()]
    if len(ends) != 2:
        raise keys["range"].error("expected [low, high], with points in decimals")
    low, high = ends
    if low.unit != high.unit or low.number >= high.number:
        raise keys["range"].error("write the lower end first, and both ends in the same unit")
    logarithmic = "scale" in keys and keys["scale"].word(["linear", "log"]) == "log"
    if logarithmic and low.number <= 0:
        raise keys["range"].error('must lie above 0 for "scale: log"')
    return Parameter(name, low.number, high.number, low.unit, logarithmic)


def read_experiment(name: str, entry: Value, parameters: dict[Parameter, Value]) -> Experiment:
    keys = entry.entries(["case", "set", "keys"], ["case"]) if entry.is_map else {"case": entry}
    file = entry.file.parent / keys["case"].text("the path of a case file").replace("\\", "/")
    if not file.is_file():
        raise keys["case"].error(
            f'there is no file "{file}"; write its path from this file\'s folder'
        )
    given = keys["set"].entries() if "set" in keys else {}
    own = keys["keys"].entries([it.name for it in parameters]) if "keys" in keys else {}
    taken = dict.fromkeys(given, f"cases.{name}.set") | {"seed": "the calibration"}
    if "seed" in given:
        raise given["seed"].error('each member has its own; write "seed" at the top of this file')
    paths: dict[Parameter, list[str]] = {}
    for parameter, definition in parameters.items():
        written = own.get(parameter.name) or definition.entries().get("key")
        if written is None:
            raise definition.error(f'"key" is missing; add it here, or under cases.{name}.keys')
        paths[parameter] = []
        for item in written.one_or_more():
            path = item.text("a key path, such as contacts.pairs.0.friction")
            if path in taken:
                raise item.error(f"{path} is also set by {taken[path]}; keep one")
            taken[path] = f"parameters.{parameter.name}"
            paths[parameter].append(path)
    settings = {key: value.plain() for key, value in given.items()}
    return Experiment(name, file.resolve(), LEAN | settings, paths, entry)


def read_uncertainty(entry: Value, value: Quantity) -> float:
    written = entry.quantity()
    if written.unit not in (value.unit, "%"):
        unit = f'in "{value.unit}"' if value.unit else "without a unit"
        raise entry.error(f"write it {unit}, as the value is, or in % of the value")
    size = written.number * (1 if written.unit == value.unit else abs(value.number) / 100)
    if not size > 0:
        raise entry.error("must be above 0; write the standard deviation of the measured value")
    return size


def read_measure(entry: Value, keys: dict[str, Value]) -> dict[str, object] | str:
    own = [key for key in MEASURE_KEYS if key in keys]
    if "measure" in keys:
        if own:
            raise keys[own[0]].error('cannot go with "measure"; keep one of them')
        return keys["measure"].text("the name of a measure of the case")
    if "column" not in keys:
        raise entry.error('"column" is missing; add it, or name a "measure" of the case')
    return {"column": None, "take": "last"} | {key: keys[key].plain() for key in own}


def read_target(name: str, entry: Value, cases: list[str]) -> Target:
    required = ["value", "uncertainty", *(["case"] if len(cases) > 1 else [])]
    keys = entry.entries(["case", "measure", *MEASURE_KEYS, "value", "uncertainty"], required)
    case = keys["case"].text("the name of a case") if "case" in keys else cases[0]
    if case not in cases:
        raise keys["case"].error(f'there is no case "{case}"; {suggestion(case, cases)}')
    measure = read_measure(entry, keys)
    value = keys["value"].quantity()
    uncertainty = read_uncertainty(keys["uncertainty"], value)
    return Target(name, case, measure, value.number, uncertainty, value.unit, keys)


def refuse_other_files(root: Value) -> None:
    keys = root.entries()
    if "format" in keys and keys["format"].whole(1, 10**9) > FORMAT:
        raise keys["format"].error(
            f"is newer than this version reads, which is {FORMAT}; update saltation"
        )
    if "domain" in keys or "vary" in keys:
        raise root.error(
            'this is no calibration; write a file with "parameters", "cases" and "targets"'
        )


def refuse_idle_parts(plan: Plan, parameters: dict[Parameter, Value]) -> None:
    for experiment in plan.experiments:
        if all(target.experiment != experiment.name for target in plan.targets):
            raise experiment.origin.error("has no target; add one, or remove the case")
    for parameter, entry in parameters.items():
        if not any(experiment.keys[parameter] for experiment in plan.experiments):
            raise entry.error("sets no key of any case; give it one, or remove it")


def read_plan(file: Path) -> Plan:
    root = read_document(file)
    refuse_other_files(root)
    required = ["parameters", "cases", "targets"]
    keys = root.entries([*required, "format", "members", "rounds", "repeats", "seed"], required)

    def count(key: str, least: int, most: int, default: int) -> int:
        return keys[key].whole(least, most) if key in keys else default

    entries = named(keys["parameters"], "parameter")
    if len(entries) > MOST_PARAMETERS:
        raise keys["parameters"].error(f"the limit is {MOST_PARAMETERS}; fix some in the cases")
    parameters = {read_parameter(name, entry): entry for name, entry in entries.items()}
    cases = named(keys["cases"], "case")
    members = count("members", len(parameters) + 3, MOST_MEMBERS, 10 * len(parameters))
    rounds = count("rounds", 1, MOST_MEMBERS // members, min(3, MOST_MEMBERS // members))
    plan = Plan(
        list(parameters),
        [read_experiment(name, entry, parameters) for name, entry in cases.items()],
        [read_target(*item, list(cases)) for item in named(keys["targets"], "target").items()],
        members,
        rounds,
        count("repeats", 2, 1000, 4),
        count("seed", 0, 10**9, 1),
    )
    refuse_idle_parts(plan, parameters)
    return plan
