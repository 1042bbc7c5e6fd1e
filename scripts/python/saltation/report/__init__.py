"""One HTML page about a run. It loads nothing and has no script."""

from collections.abc import Iterable, Iterator
from importlib import resources

from saltation.drawing.look import Look
from saltation.report.distributions import curve_charts
from saltation.report.markup import Html, tag
from saltation.report.overview import case_text, effort, facts
from saltation.report.pictures import gallery, shapes
from saltation.report.results import results
from saltation.report.series import charts
from saltation.report.speed import speed
from saltation.run import Run

POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def page(run: Run, look: Look | None = None) -> str:
    look = look or Look()
    sections: dict[str, Iterable[Html]] = {
        "Results": list(results(run)),
        "Pictures": gallery(run, look),
        "Shapes": list(shapes(run, look)) if run.shapes else [],
        "Distributions": list(curve_charts(run)),
        "Series": charts(run),
        "Speed": [effort(run), *speed(run)],
        "Case": case_text(run),
    }
    sections = {title: parts for title, parts in sections.items() if parts}
    links = tag("nav", *(tag("a", title, href=f"#{title.lower()}") for title in sections))
    body = tag(
        "body",
        tag("header", tag("h1", run.name), links),
        *facts(run),
        *(
            tag("section", tag("h2", title), *parts, id=title.lower())
            for title, parts in sections.items()
        ),
    )
    return "<!DOCTYPE html>\n" + tag("html", tag("head", *head(run.name)), body, lang="en")


def head(name: str) -> Iterator[Html]:
    yield tag("meta", charset="utf-8")
    yield tag("meta", http_equiv="Content-Security-Policy", content=POLICY)
    yield tag("meta", name="viewport", content="width=device-width, initial-scale=1")
    yield tag("title", f"{name} - saltation")
    yield tag("style", Html((resources.files(__name__) / "style.css").read_text()))
