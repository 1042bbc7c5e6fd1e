"""A YAML file whose values know their place in it, so that an error can name it."""

from __future__ import annotations

import math
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import yaml
from bs4 import UnicodeDammit

from saltation.errors import InputError, suggestion

NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)\s*([^\d,.\s].*|1/.*|)")
NULL, MERGE = "tag:yaml.org,2002:null", "tag:yaml.org,2002:merge"
MOST_NODES = 100_000
ODD_BLANK = re.compile("[\t\N{NO-BREAK SPACE}\N{THIN SPACE}\N{NARROW NO-BREAK SPACE}]")


@dataclass(frozen=True)
class Quantity:
    number: float
    unit: str = ""

    def __str__(self) -> str:
        return f"{self.number:.9g} {self.unit}".strip()


def parse_quantity(text: str) -> Quantity | None:
    """Only the program knows units: here a unit is whatever follows the number."""
    match = NUMBER.fullmatch(text.strip().replace("\N{MINUS SIGN}", "-"))
    return Quantity(float(match[1]), match[2]) if match and math.isfinite(float(match[1])) else None


@dataclass(frozen=True)
class Value:
    node: yaml.Node
    file: Path
    path: str = ""

    def error(self, message: str) -> InputError:
        mark = self.node.start_mark
        where = f"{self.file}:{mark.line + 1}:{mark.column + 1}"
        return InputError(": ".join(filter(None, [where, self.path, message])))

    def unexpected(self, form: str) -> InputError:
        found = "a map" if self.is_map else "a list" if self.is_list else f'"{self.node.value}"'
        return self.error(
            f"{'has no value' if self.is_null else 'found ' + found}; expected {form}"
        )

    @property
    def is_map(self) -> bool:
        return isinstance(self.node, yaml.MappingNode)

    @property
    def is_list(self) -> bool:
        return isinstance(self.node, yaml.SequenceNode)

    @property
    def is_null(self) -> bool:
        return bool(self.node.tag == NULL)

    def child(self, node: yaml.Node, key: object) -> Value:
        return Value(node, self.file, f"{self.path}.{key}".removeprefix("."))

    def entries(
        self, known: Collection[str] = (), required: Collection[str] = ()
    ) -> dict[str, Value]:
        """Of a map with any keys, or with only the `known` ones."""
        if not self.is_map and not self.is_null:
            raise self.unexpected('a map, with "key: value" on each line')
        merged: dict[str, Value] = {}
        own: dict[str, Value] = {}
        for key, node in self.node.value if self.is_map else []:
            if key.tag == MERGE:
                for source in Value(node, self.file, self.path).one_or_more():
                    merged = source.entries(known) | merged
                continue
            name = Value(key, self.file, self.path).text("a key")
            if name[0].isdigit() and node.tag == NULL and self.node.flow_style:
                raise self.child(key, name).error("a comma ends a value; decimals take a point")
            if name in own:
                raise self.child(key, name).error("is repeated; keep one")
            if known and name not in known:
                raise self.child(key, name).error(f"unknown key; {suggestion(name, known)}")
            own[name] = self.child(node, name)
        if missing := [name for name in required if name not in merged | own]:
            raise self.error(f'"{missing[0]}" is missing; add it')
        return merged | own

    def one_or_more(self) -> list[Value]:
        if not self.is_list:
            return [self]
        return [self.child(node, index) for index, node in enumerate(self.node.value)]

    def text(self, form: str) -> str:
        if self.is_map or self.is_list or self.is_null or not self.node.value.strip():
            raise self.unexpected(form)
        return str(self.node.value.strip())

    def word(self, words: Collection[str]) -> str:
        form = f"one of {', '.join(words)}"
        if (word := self.text(form).lower()) not in words:
            raise self.unexpected(form)
        return word

    def quantity(self) -> Quantity:
        form = 'a number with a decimal point and perhaps a unit, such as 0.5 or "25 deg"'
        if not (quantity := parse_quantity(self.text(form))):
            raise self.unexpected(form)
        return quantity

    def whole(self, least: int, most: int) -> int:
        form = f"a whole number from {least} to {most}"
        found = parse_quantity(self.text(form))
        if not found or found.unit or found.number % 1 or not least <= found.number <= most:
            raise self.unexpected(form)
        return int(found.number)

    def plain(self) -> object:
        """With scalars as they were written, for the program to read."""
        if self.is_map:
            return {key: value.plain() for key, value in self.entries().items()}
        if self.is_list:
            return [value.plain() for value in self.one_or_more()]
        return None if self.is_null else self.node.value


def refuse_endless_aliases(root: Value) -> None:
    waiting = [root.node]
    for _ in range(MOST_NODES):
        if not waiting:
            return
        node = waiting.pop()
        if isinstance(node, yaml.MappingNode):
            waiting += [part for pair in node.value for part in pair]
        elif isinstance(node, yaml.SequenceNode):
            waiting += node.value
    raise root.error(f"has over {MOST_NODES:,} values once aliases are expanded; use fewer")


def has_odd_blanks(text: str) -> bool:
    """Whether an unquoted value holds a tab or a non-breaking space."""
    return any(
        isinstance(token, yaml.ScalarToken) and token.plain and ODD_BLANK.search(token.value)
        for token in yaml.scan(text, yaml.SafeLoader)
    )


def with_plain_spaces(text: str, file: Path) -> str:
    """A space for each tab and non-breaking space, and two for a tab that indents."""
    indents = list(re.finditer(r"^([ \t])[ \t]*[^#\s]", text, re.MULTILINE))
    if odd := [indent for indent in indents if indent[1] != indents[0][1]]:
        line = text.count("\n", 0, odd[0].start()) + 1
        raise InputError(
            f"{file}:{line}:1: a tab indents some lines and spaces others; indent with spaces"
        )
    text = re.sub(r"^\t+", lambda tabs: "  " * len(tabs[0]), text, flags=re.MULTILINE)
    return ODD_BLANK.sub(" ", text)


def respaced_if_need_be(text: str, file: Path) -> str:
    """As the program reads a case: as it stands if that is YAML, and else with plain spaces."""
    with suppress(yaml.MarkedYAMLError):
        if not has_odd_blanks(text):
            return text
    return with_plain_spaces(text, file)


def read_document(file: Path) -> Value:
    try:
        text = UnicodeDammit(file.read_bytes(), user_encodings=["utf-8", "windows-1252"])
        node = yaml.compose(respaced_if_need_be(text.unicode_markup or "", file), yaml.SafeLoader)
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from error
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        cause = " ".join(filter(None, [error.context, error.problem]))
        raise InputError(f"{file}:{mark.line + 1}:{mark.column + 1}: {cause}") from error
    except yaml.reader.ReaderError as error:
        raise InputError(
            f"{file}: {error.reason} at character {error.position}; save it as UTF-8 text"
        ) from error
    except RecursionError as error:
        raise InputError(f"{file}: is nested too deeply") from error
    if node is None:
        raise InputError(f"{file}: is empty")
    refuse_endless_aliases(root := Value(node, file))
    return root
