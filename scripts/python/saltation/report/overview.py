"""How the run ended, and what it was given."""

from collections.abc import Iterator
from typing import Any

from saltation.report.markup import Html, folded, pairs, tag
from saltation.run import Run

#: The label and the form of keys of the summary.
FACTS = {
    "status": ("status", "{}"),
    "time": ("simulated", "{:.6g} s"),
    "steps": ("steps", "{:,}"),
    "particles": ("grains", "{:,}"),
    "cells": ("cells", "{:,}"),
    "condition_met": ("ended by", "{}"),
}
EFFORT = {
    "wall_seconds": ("took", "{:,.1f} s"),
    "particle_steps_per_second": ("particle-steps a second", "{:,.0f}"),
    "cell_updates_per_second": ("cell updates a second", "{:,.0f}"),
    "ranks": ("ranks", "{}"),
    "device": ("device", "{}"),
}
WARNINGS = {
    "unfinished": "This run is still going, or was killed. The page shows what it has written.",
    "stopped": "This run stopped before its end; saltation run --resume goes on with it.",
    "unstable": "This run became unstable. Its last results should not be trusted.",
}


def listed(summary: dict[str, Any], forms: dict[str, tuple[str, str]]) -> Html:
    return pairs(
        (label, form.format(summary[key]))
        for key, (label, form) in forms.items()
        if summary.get(key)
    )


def effort(run: Run) -> Html:
    return listed(run.summary, EFFORT)


def facts(run: Run) -> Iterator[Html]:
    summary, series = run.summary, run.series
    if len(series.get("time", ())):
        summary = {"time": series["time"][-1], "steps": int(series["step"][-1])} | summary
    yield listed(summary, FACTS)
    if warning := WARNINGS.get(summary.get("status", "")):
        yield tag("p", warning, class_="warning")
    if choked := summary.get("choked"):
        yield tag("p", f"These streams ended choked: {', '.join(choked)}.", class_="warning")


def case_text(run: Run) -> Iterator[Html]:
    for name in ("resolved.yaml", "summary.json"):
        if (path := run.folder / name).exists():
            with path.open(encoding="utf-8", errors="replace") as file:
                text = file.read(100_000) + ("\n..." if file.read(1) else "")
            yield folded(name, tag("pre", text))
