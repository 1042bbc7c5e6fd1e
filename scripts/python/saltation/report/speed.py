"""The performance record as charts, with the advice and the tables of `saltation report`."""

from collections.abc import Iterator

import numpy as np

from saltation.program import Program, RunError, find_program
from saltation.report import speed_charts as charts
from saltation.report.markup import Html, captioned, folded, note, panels, tag
from saltation.run import Run


def speed(run: Run) -> Iterator[Html]:
    record = run.performance
    if not record or not len(record.records.get("kernel", ())):
        yield note(
            "There is no record: execution.record is off, or the run has not yet written one."
        )
        return
    records, samples = record.records, record.samples
    figures = {
        "The share of the time in each kernel": charts.shares(records),
        "The time of a step, in the mean rank": charts.step_times(records),
    }
    on_gpu = np.isfinite(records["waves"]).any()
    if on_gpu:
        figures["Waves: blocks over what the card holds at once"] = charts.waves(records)
        caption = "Occupancy: lines for what the shape allows, dots for what samples achieved"
        figures[caption] = charts.occupancy(records, samples)
    if (records["flops"] > 0).any():
        figures["The roofline, for kernels whose operations are counted"] = charts.roofline(
            records, record.cards
        )
    if samples:
        figures["The ranks' timeline in one sampled step"] = charts.timeline(records, samples)
    if records["rank"].max() > 0:
        figures["Each rank's time in kernels, without the exchange"] = charts.rank_times(records)

    tables, advice = words_of_program(run)
    yield tag("h3", "Advice")
    yield tag("ul", *(tag("li", line) for line in advice), class_="advice")
    yield panels(captioned(figure, caption) for caption, figure in figures.items())
    if len(folded_ends := record.spans.get("end_step", ())):
        yield note(
            f"Up to step {max(folded_ends) - 1} the record is folded, so the charts show the "
            "means of long spans."
        )
    if not on_gpu:
        yield note("Waves, occupancy and the roofline's ceilings are measured only on a GPU.")
    if tables:
        yield folded("tables", tag("pre", tables))


def words_of_program(run: Run) -> tuple[str, list[str]]:
    """Its tables, and its pieces of advice."""
    try:
        text = Program(find_program()).call("report", run.folder.absolute())
    except OSError as error:
        return "", [
            f"Advice needs the saltation program, on the PATH or in $SALTATION: {error.strerror}"
        ]
    except RunError as error:
        return "", [f"saltation report gave no advice: {error}"]
    tables, _, advice = text.partition("\nAdvice")
    return tables.strip(), [" ".join(it.split()) for it in advice.split("\n- ")[1:]]
