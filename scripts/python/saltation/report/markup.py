"""Builds HTML in which every string is text, unless it is marked as `Html`."""

import base64
import html
import io
import warnings
from collections.abc import Iterable
from typing import Any

import matplotlib
from matplotlib.figure import Figure

VOID = ("img", "input", "meta")


class Html(str):
    pass


def tag(name: str, /, *content: str, **attributes: str) -> Html:
    """An attribute `class_` is written `class`, and `http_equiv` is `http-equiv`."""
    written = "".join(
        f' {key.strip("_").replace("_", "-")}="{html.escape(value)}"'
        for key, value in attributes.items()
    )
    inside = "".join(it if isinstance(it, Html) else html.escape(it) for it in content)
    return Html(f"<{name}{written}>" if name in VOID else f"<{name}{written}>{inside}</{name}>")


def note(text: str) -> Html:
    return tag("p", text, class_="note")


def folded(title: str, *content: str, is_open: bool = False) -> Html:
    return tag("details", tag("summary", title), *content, **({"open": ""} if is_open else {}))


def pairs(items: Iterable[tuple[str, str]]) -> Html:
    return tag("dl", *(tag("div", tag("dt", key), tag("dd", value)) for key, value in items))


def table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> Html:
    lines = [(tag("th", it) for it in header), *((tag("td", it) for it in row) for row in rows)]
    return tag("div", tag("table", *(tag("tr", *cells) for cells in lines)), class_="table")


def panels(figures: Iterable[Html]) -> Html:
    return tag("div", *figures, class_="panels")


def small_axes(label: str, width: float = 4.2) -> Any:
    """In a figure that fills a panel. The width is in inches."""
    box = (0.72 / width, 0.19, 1 - 0.85 / width, 0.72)
    return Figure((width, 2.5)).add_axes(box, xlabel=label)


def image(figure: Figure, description: str, form: str = "svg") -> Html:
    content = io.BytesIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The browser has more fonts.
        figure.savefig(content, format=form)
    kind = "svg+xml" if form == "svg" else form
    source = f"data:image/{kind};base64,{base64.b64encode(content.getvalue()).decode()}"
    return tag("img", src=source, alt=description)


def captioned(figure: Figure, caption: str, form: str = "svg") -> Html:
    return tag("figure", tag("figcaption", caption), image(figure, caption, form))
