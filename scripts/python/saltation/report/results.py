"""What the page leads with: the case's measures, and the rates and loads of any machine."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from saltation.arrays import Array
from saltation.measures import Measure
from saltation.report.markup import Html, folded, note, panels, table, tag
from saltation.report.series import chart, quantity_of
from saltation.run import Run
from saltation.tables import Columns

MOST_CHARTS = 6
TONNES_AN_HOUR = 3.6  #: In 1 kg/s.
#: A browser would break the line at its minus.
WITH_EXPONENT = re.compile(r"([\d.]+\)?e-\d+)")
#: How many letters of a card's figure fit on a line.
LONGEST_FIGURE = 16
BATCHES = 10


def results(run: Run) -> Iterator[Html]:
    measures, usual = run.measures, list(rates_and_loads(run))
    if measures:
        yield cards(card_of(name, measure) for name, measure in measures.items())
        yield panels(measured_columns(run))
        if usual:
            yield folded("throughput, power and loads", *usual)
    else:
        yield from usual
    if stages := run.stages:
        rows = ((it.name, f"{it.start:.4g}", f"{it.end:.4g}") for it in stages)
        yield folded("stages", table(("stage", "from, s", "until, s"), rows))


def measured_columns(run: Run) -> Iterator[Html]:
    series, stages = run.series, run.stages
    titles: dict[tuple[str, ...], list[str]] = {}
    for name, measure in run.measures.items():
        titles.setdefault(measure.columns, []).append(name)
    for columns in list(titles)[:MOST_CHARTS]:
        if names := [name for name in dict.fromkeys(columns) if name in series]:
            title = ", ".join(titles[columns])
            yield chart(series, stages, quantity_of(names[0]), names, names, 5.8, title)


def cards(items: Iterable[Html]) -> Html:
    return tag("dl", *items, class_="cards")


def card(name: str, figure: str, meaning: str, doubt: str = "") -> Html:
    more = [tag("dd", doubt, class_="doubt")] if doubt else []
    size = {"class_": "long"} if len(figure) > LONGEST_FIGURE else {}
    lines = tag("dd", *unbroken(figure), **size), tag("dd", *unbroken(meaning), class_="note")
    return tag("div", tag("dt", name), *lines, *more)


def unbroken(text: str) -> list[str]:
    return [tag("span", it) if k % 2 else it for k, it in enumerate(WITH_EXPONENT.split(text))]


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

    def rates(self, prefix: str) -> Array:
        return np.array([self.rate(prefix + axis) for axis in "xyz"])

    def mean(self, column: str) -> float:
        return float(self.series[column][self.first :].mean())

    def is_steady(self, totals: Array) -> bool:
        """Whether batches of the rate of a total, or of a vector of them, follow no trend."""
        time = self.series["time"]
        ends = np.unique(np.linspace(self.first, len(time) - 1, BATCHES + 1).round().astype(int))
        if (count := len(ends) - 1) < 2:
            return True
        rates = np.diff(totals.reshape(len(time), -1)[ends], axis=0) / np.diff(time[ends])[:, None]
        mean = rates.mean(axis=0)
        squares, jumps = np.sum((rates - mean) ** 2), np.sum(np.diff(rates, axis=0) ** 2)
        # A trend makes neighbours alike (von Neumann's ratio). One burst does not, but scatters.
        allowed = 0.01 if jumps < 0.75 * squares else 0.25
        return not np.sqrt(squares / (count * (count - 1))) > allowed * np.linalg.norm(mean)

    def doubt(self, totals: Array) -> str:
        return "" if self.is_steady(totals) else f"not steady {self.span}"


def owners(series: Columns, ending: str) -> list[str]:
    return [name.removesuffix(ending) for name in series if name.endswith(ending)]


def peak(values: Array) -> float:
    return float(np.fmax.reduce(np.linalg.norm(values, axis=1)))


def rates_and_loads(run: Run) -> Iterator[Html]:
    series = run.series
    time = series.get("time", np.zeros(0))
    if len(time) < 2 or not time[-1] > time[0]:
        return
    half = int(np.searchsorted(time, (time[0] + time[-1]) / 2 * (1 + 1e-9), "right")) - 1
    later = Later(series, min(half, len(time) - 2))
    walls = owners(series, ".work")
    figures = [*throughputs(later), *powers(later, walls)]
    loaded = [wall for wall in walls if peak(series.vectors(f"{wall}.f")) > 0]
    if figures:
        yield cards(figures)
    if loaded:
        header = ("mean force, N", "peak force, N", "mean torque, N·m", "peak torque, N·m")
        rows = [("wall", *header, "power, kW"), *(loads(later, wall) for wall in loaded)]
        first, *others = zip(*(it for it in zip(*rows, strict=True) if any(it[1:])), strict=True)
        yield table(first, others)
        if names := [it for it in loaded if not later.is_steady(series.vectors(f"{it}.impulse_"))]:
            words = f"The force is not steady {later.span} on {', '.join(names)}."
            yield tag("p", words, class_="note doubt")
    if figures or loaded:
        yield note(
            f"Means are {later.span}, the second half of the run. Peaks are of all rows of the "
            "series. Torques are about the axis of turning. "
            'Add a "measure" to the case to choose the span and have an uncertainty.'
        )


def throughputs(later: Later) -> Iterator[Html]:
    """A total that does not rise steadily, as in a batch, gives its mass."""
    series = later.series
    sinks, planes = owners(series, ".residence_mean"), owners(series, ".mass_rate")
    totals = {
        "inserted_mass": "feed",
        **{f"{name}.mass": f"into {name}" for name in sinks},
        **{f"{name}.mass": f"through {name}" for name in planes},
        **({} if sinks else {"removed_mass": "out of the domain"}),
    }
    for column, name in totals.items():
        if column not in series or not abs(mass := series[column][-1]) > 0:
            continue
        rate = later.rate(column)
        hourly = f"{rounded(rate * TONNES_AN_HOUR)} t/h"
        if not abs(rate) > 0:
            yield card(name, f"{rounded(mass)} kg", "in all; none in the second half")
        elif doubt := later.doubt(series[column]):
            yield card(name, f"{rounded(mass)} kg", "in all", f"{doubt}, with a mean of {hourly}")
        else:
            yield card(
                name, hourly, f"{rounded(rate)} kg/s {later.span}; {rounded(mass)} kg in all"
            )
    for name in owners(series, ".flow_rate"):
        rate = 3600 * later.mean(f"{name}.flow_rate")
        meaning = f"at {rounded(later.mean(f'{name}.pressure'))} Pa, {later.span}"
        volumes = np.nan_to_num(series[f"{name}.flow_rate"]) * np.diff(series["time"], prepend=0)
        doubt = later.doubt(volumes.cumsum())
        yield card(f"fluid through {name}", f"{rounded(rate)} m³/h", meaning, doubt)


def powers(later: Later, walls: list[str]) -> Iterator[Html]:
    rates = {wall: rate for wall in walls if abs(rate := later.rate(f"{wall}.work")) > 0}
    if rates:
        whose = ", ".join(rates) if len(rates) < 4 else f"{len(rates)} walls"
        watts = sum(rates.values())
        meaning = f"{rounded(watts)} W {later.span}, put in by {whose}"
        work = np.sum([later.series[f"{wall}.work"] for wall in rates], axis=0)
        yield card("power", f"{rounded(watts / 1000)} kW", meaning, later.doubt(work))


def torques(later: Later, wall: str) -> tuple[float, float]:
    """The mean and the peak about the axis of a wall that turns."""
    series = later.series
    spins = series.vectors(f"{wall}.w") if f"{wall}.wx" in series else np.zeros((1, 3))
    if not (fastest := peak(spins)) > 0:
        return np.nan, np.nan
    axis = spins[np.nanargmax(np.linalg.norm(spins, axis=1))] / fastest
    mean = abs(later.rates(f"{wall}.angular_impulse_") @ axis)
    return float(mean), peak(series.vectors(f"{wall}.t") @ axis[:, None])


def loads(later: Later, wall: str) -> list[str]:
    figures = (
        float(np.linalg.norm(later.rates(f"{wall}.impulse_"))),
        peak(later.series.vectors(f"{wall}.f")),
        *torques(later, wall),
        later.rate(f"{wall}.work") / 1000 or np.nan,
    )
    return [wall, *map(rounded, figures)]
