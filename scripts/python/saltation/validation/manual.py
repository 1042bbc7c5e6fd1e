"""Writes the results section of docs/validation.md, and its plots."""

from collections.abc import Mapping
from pathlib import Path

from saltation.validation.outcome import Outcome
from saltation.validation.suite import ALL

MARKER = "<!-- scripts/validate --manual writes the rest of this page. -->"


def table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def draw(outcome: Outcome, path: Path) -> None:
    from matplotlib.figure import Figure  # Nothing else needs matplotlib.

    figure = Figure(figsize=(5.5 * len(outcome.plots), 3.6), layout="constrained")
    panels = figure.subplots(1, len(outcome.plots), squeeze=False)[0]
    for axes, plot in zip(panels, outcome.plots, strict=True):
        for curve in plot.curves:
            style = "o" if curve.points else "-"
            axes.plot(curve.x, curve.y, style, label=curve.label, fillstyle="none")
        axes.set(xlabel=plot.x_label, ylabel=plot.y_label)
        axes.legend(frameon=False, fontsize="small")
    figure.savefig(path, dpi=100)


def overview_row(name: str, outcome: Outcome | None) -> list[str]:
    if outcome is None:
        return [f"`{name}`", "not run", "", ""]
    misses = sum(not figure.passed for figure in outcome.figures)
    verdict = f"**MISS** in {misses} of {len(outcome.figures)}" if misses else "pass"
    return [f"`{name}`", verdict, outcome.device, f"{outcome.seconds:.1f}"]


def write_manual(outcomes: Mapping[str, Outcome], docs: Path) -> None:
    page = docs / "validation.md"
    overview = [overview_row(name, outcomes.get(name)) for name in ALL]
    parts = [
        page.read_text(encoding="utf-8").partition(MARKER)[0] + MARKER,
        table(["case", "result", "device", "seconds"], overview),
    ]
    for outcome in (outcomes[name] for name in ALL if name in outcomes):
        header = ["figure", "saltation", "reference", "error", "tolerance", "result"]
        parts += [
            f"### {outcome.title}",
            outcome.source.strip(),
            table(header, [figure.cells() for figure in outcome.figures]),
        ]
        if outcome.plots:
            image = f"images/validation-{outcome.name}.png"
            draw(outcome, docs / image)
            parts.append(f"![{outcome.title}]({image})")
    page.write_text("\n\n".join(parts) + "\n", encoding="utf-8")
