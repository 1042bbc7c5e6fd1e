"""What the page leads with: the case's measures, and the rates and loads of any machine."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from saltation.arrays import Array
from saltation.measures import Measure
from saltation.report.markup import Html, folded, note, table, tag
from saltation.run import Run
from saltation.tables import Columns

TONNES_AN_HOUR = 3.6  #: In 1 kg/s.


def results(run: Run) -> Iterator[Html]:
    measures, usual = run.measures, list(rates_and_loads(run))
    if measures:
        yield cards(card_of(name, measure) for name, measure in measures.items())
        if usual:
            yield folded("throughput, power and loads", *usual)
    else:
        yield from usual
    if stages := run.stages:
        rows = ((it.name, f"{it.start:.4g}", f"{it.end:.4g}") for it in stages)
        yield folded("stages", table(("stage", "from, s", "until, s"), rows))


def cards(items: Iterable[Html]) -> Html:
    return tag("dl", *items, class_="cards")


def card(name: str, figure: str, meaning: str, doubt: str = "") -> Html:
    more = [tag("dd", doubt, class_="doubt")] if doubt else []
    return tag("div", tag("dt", name), tag("dd", figure), tag("dd", meaning, class_="note"), *more)


def card_of(name: str, measure: Measure) -> Html:
    return card(name, measure.text, measure.definition, measure.note)


def rounded(value: float) -> str:
    """To three digits, with an exponent only for what would be hard to read."""
    if not np.isfinite(value):
        return ""
    return f"{float(f'{value:.3g}'):,.0f}" if 1000 <= abs(value) < 1e9 else f"{value + 0:.3g}"


@dataclass(frozen=True)
class Later:
    """The second half of a series, by which a machine has started up."""

    series: Columns
    first: int

    @property
    def span(self) -> str:
        time = self.series["time"]
        return f"from {time[self.first]:.4g} to {time[-1]:.4g} s"

    def rate(self, total: str) -> float:
        values, time = self.series[total], self.series["time"]
        return float((values[-1] - values[self.first]) / (time[-1] - time[self.first]))

    def vector_rate(self, prefix: str) -> float:
        return float(np.linalg.norm([self.rate(prefix + axis) for axis in "xyz"]))

    def mean(self, column: str) -> float:
        return float(self.series[column][self.first :].mean())


def peak(values: Array) -> float:
    return float(np.fmax.reduce(np.linalg.norm(values, axis=1)))


def rates_and_loads(run: Run) -> Iterator[Html]:
    series = run.series
    time = series.get("time", np.zeros(0))
    if len(time) < 2 or not time[-1] > time[0]:
        return
    half = int(np.searchsorted(time, (time[0] + time[-1]) / 2 * (1 + 1e-9), "right")) - 1
    later = Later(series, min(half, len(time) - 2))
    walls = [name.removesuffix(".work") for name in series if name.endswith(".work")]
    figures = [*throughputs(run, later), *powers(later, walls)]
    loaded = [wall for wall in walls if peak(series.vectors(f"{wall}.f")) > 0]
    if figures:
        yield cards(figures)
    if loaded:
        header = ("mean force, N", "peak force, N", "mean torque, N m", "peak torque, N m")
        yield table(("wall", *header, "power, kW"), (loads(later, wall) for wall in loaded))
    if figures or loaded:
        yield note(
            f"Means are {later.span}, the second half of the run. Peaks are of all rows of the "
            'series. Add a "measure" to the case to choose the span and have an uncertainty.'
        )


def throughputs(run: Run, later: Later) -> Iterator[Html]:
    """A total that only rose in the first half, as in a batch, gives its mass."""
    series = later.series
    sinks = [sink["name"] for sink in run.case.get("sinks", [])]
    planes = [it.removesuffix(".mass_rate") for it in series if it.endswith(".mass_rate")]
    totals = {
        "inserted_mass": "feed",
        **{f"{name}.mass": f"into {name}" for name in sinks},
        **{f"{name}.mass": f"through {name}" for name in planes},
        **({} if sinks else {"removed_mass": "out of the domain"}),
    }
    for column, name in totals.items():
        if column not in series or not abs(mass := series[column][-1]) > 0:
            continue
        if abs(rate := later.rate(column)) > 0:
            meaning = f"{rounded(rate)} kg/s; {rounded(mass)} kg in all"
            yield card(name, f"{rounded(rate * TONNES_AN_HOUR)} t/h", meaning)
        else:
            yield card(name, f"{rounded(mass)} kg", "in all; none in the second half")
    for column in (it for it in series if it.endswith(".flow_rate")):
        name = column.removesuffix(".flow_rate")
        meaning = f"at {rounded(later.mean(f'{name}.pressure'))} Pa"
        yield card(f"fluid through {name}", f"{rounded(3600 * later.mean(column))} m³/h", meaning)


def powers(later: Later, walls: list[str]) -> Iterator[Html]:
    rates = {wall: rate for wall in walls if abs(rate := later.rate(f"{wall}.work")) > 0}
    if rates:
        whose = ", ".join(rates) if len(rates) < 4 else f"{len(rates)} walls"
        watts = sum(rates.values())
        yield card("power", f"{rounded(watts / 1000)} kW", f"{rounded(watts)} W, put in by {whose}")


def loads(later: Later, wall: str) -> list[str]:
    figures = (
        later.vector_rate(f"{wall}.impulse_"),
        peak(later.series.vectors(f"{wall}.f")),
        later.vector_rate(f"{wall}.angular_impulse_"),
        peak(later.series.vectors(f"{wall}.t")),
        later.rate(f"{wall}.work") / 1000,
    )
    return [wall, *map(rounded, figures)]
