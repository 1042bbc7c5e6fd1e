"""What a calibration found, as JSON and in words."""

from typing import Any

import numpy as np

from saltation.arrays import Array
from saltation.calibration.plan import Parameter, Target
from saltation.calibration.search import Findings
from saltation.calibration.surrogate import Surrogate

FORMAT = 1
#: An interval over more of its range than this says little that the range did not.
LOOSE = 0.6
TIED = 0.9
#: In standard deviations.
MISSED = 3

Entry = dict[str, Any]


def describe_parameter(parameter: Parameter, best: float, draws: Array) -> Entry:
    ends = np.quantile(draws, [0.025, 0.975])
    return {
        "unit": parameter.unit,
        "range": [parameter.low, parameter.high],
        "best": float(parameter.values(np.array(best))),
        "deviation": float(parameter.values(draws).std()),
        "interval": parameter.values(ends).tolist(),
        "share_of_range": float(ends[1] - ends[0]),
    }


def describe_target(target: Target, surrogate: Surrogate, best: Array, confirmed: Array) -> Entry:
    """The miss is that of the runs at the best point, which the surrogate has not seen."""
    runs = confirmed[np.isfinite(confirmed)]
    predicted, unknown = (float(it[0]) for it in surrogate.predict(best[None]))
    entry: Entry = {
        "unit": target.unit,
        "value": target.value,
        "uncertainty": target.uncertainty,
        "predicted": predicted,
        "scatter": surrogate.scatter,
        "runs": runs.tolist(),
        "simulated": None,
        "miss": None,
    }
    if len(runs) > 0:
        variance = target.uncertainty**2 + unknown + surrogate.scatter**2 / len(runs)
        entry["simulated"] = float(runs.mean())
        entry["miss"] = float((runs.mean() - target.value) / np.sqrt(variance))
    return entry


def missed(target: Entry) -> bool:
    return target["miss"] is None or abs(target["miss"]) > MISSED


def warnings_of(findings: Findings, report: Entry) -> list[str]:
    notes = []
    names = list(report["parameters"])
    for k, (name, entry) in enumerate(report["parameters"].items()):
        if entry["share_of_range"] > LOOSE:
            notes.append(f"the targets hardly pin down {name}; add one that depends on it")
        elif min(findings.best[k], 1 - findings.best[k]) < 0.01:
            notes.append(f"{name} is at an end of its range; widen that, if it can be")
        notes += [
            f"the targets fix a combination of {names[other]} and {name} far better than either; "
            "add one that tells them apart"
            for other in range(k)
            if abs(report["correlation"][k][other]) > TIED
        ]
    for k, (name, entry) in enumerate(report["targets"].items()):
        if lost := int(np.isnan(findings.measured[:, k]).sum()):
            notes.append(f"{lost} of {len(findings.measured)} members gave no value of {name}")
        if missed(entry):
            notes.append(
                f"the best parameters miss {name}; check the ranges, the case and the target"
            )
    return notes


def make_report(findings: Findings, known: Array | None) -> Entry:
    plan, best = findings.plan, findings.best
    parameters = zip(plan.parameters, best, findings.draws.T, strict=True)
    targets = zip(plan.targets, findings.surrogates, findings.confirmed.T, strict=True)
    report: Entry = {
        "format": FORMAT,
        "parameters": {it.name: describe_parameter(it, *rest) for it, *rest in parameters},
        "correlation": np.atleast_2d(np.corrcoef(findings.draws.T)).tolist(),
        "targets": {it.name: describe_target(it, fit, best, runs) for it, fit, runs in targets},
        "settings": {it.name: it.settings_at(best) for it in plan.experiments},
        "members": len(findings.points),
    }
    if known is not None:
        for parameter, share in zip(plan.parameters, known, strict=True):
            report["parameters"][parameter.name]["known"] = float(parameter.values(share))
    return {**report, "warnings": warnings_of(findings, report)}


def rounded(value: float | None, error: float) -> str:
    """To the second digit of its error, or of itself if that is finer."""
    if value is None:
        return "none"
    size = abs(value) or error or 1
    decimals = 1 - int(np.floor(np.log10(np.clip(error, 1e-9 * size, size))))
    return f"{round(value, decimals):.{max(decimals, 0)}f}"


def table(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def in_words(report: Entry) -> str:
    parameters = [["parameter", "best", "95% interval", "of the range", ""]]
    for name, it in report["parameters"].items():
        best, low, high = (
            rounded(value, it["deviation"]) for value in (it["best"], *it["interval"])
        )
        verdict = ""
        if "known" in it:
            inside = it["interval"][0] <= it["known"] <= it["interval"][1]
            verdict = f"the known {it['known']:g} is {'inside' if inside else 'OUTSIDE'}"
        share = f"{it['share_of_range']:.0%}"
        parameters.append([name, f"{best} {it['unit']}", f"{low} to {high}", share, verdict])
    targets = [["target", "wanted", "simulated", "miss", "scatter of a run"]]
    for name, it in report["targets"].items():
        keys = ("value", "uncertainty", "simulated", "scatter")
        value, error, simulated, scatter = (rounded(it[key], it["uncertainty"]) for key in keys)
        miss = "" if it["miss"] is None else f"{it['miss']:+.1f} sigma"
        targets.append([name, f"{value} +- {error} {it['unit']}", simulated, miss, scatter])
    return f"{table(parameters)}\n\n{table(targets)}"
