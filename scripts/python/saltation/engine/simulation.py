"""A run of a case, taken some steps at a time."""

from __future__ import annotations

import atexit
import json
import operator
import os
import sys
import warnings
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from saltation.engine.compiled import compiled
from saltation.engine.errors import NO_FILE
from saltation.engine.feeds import Feed, Feeds
from saltation.engine.grains import CUDA, Grains
from saltation.engine.link import Link, Named
from saltation.engine.sealed import Sealed
from saltation.engine.walls import Wall, Walls
from saltation.errors import InputError, UnknownNameError

#: More steps than any case has.
ALL_STEPS = 1 << 60

PathName = str | os.PathLike[str]


class Simulation(Sealed):
    """Steps a case in this process, and reads and changes it between the steps.

    `case` is a YAML file, or a dictionary whose file names count from the current folder. `set`,
    `backend`, `overwrite` and `resume` are the options of `saltation run`. Without `output`
    nothing is written. `comm` is a communicator of mpi4py's, and by default all processes. Every
    rank must make the same calls in the same order.
    """

    def __init__(
        self,
        case: PathName | Mapping[str, Any],
        *,
        set: Mapping[str, object] | None = None,
        output: PathName | None = None,
        backend: str = "auto",
        overwrite: bool = False,
        resume: bool = False,
        comm: Any = None,
        quiet: bool = True,
    ) -> None:
        backends = compiled.Backend.__members__
        if backend not in backends:
            raise UnknownNameError("backend", backend, backends)
        if resume and (overwrite or output is None):
            raise InputError("resume=True needs an output, and does not go with overwrite=True")
        if comm is not None and not (hasattr(comm, "Is_inter") and comm and not comm.Is_inter()):
            raise InputError("comm must be an intracommunicator of mpi4py's that has this rank")
        text = None
        if isinstance(case, Mapping):
            text = as_text({"name": "case", **case})
            case = NO_FILE
        handle = compiled.Handle(
            absolute(case),
            text,
            [f"{key}={as_text(value)}" for key, value in (set or {}).items()],
            None if output is None else absolute(output),
            backends[backend],
            bool(overwrite),
            bool(resume),
            None if comm is None else comm.py2f(),
            bool(quiet),
        )
        self._link = link = Link(handle)
        self.rank: int = link.outline.rank
        self.ranks: int = link.outline.ranks
        self.backend = "cuda" if link.outline.device[0] == CUDA else "cpu"
        self.particles = Grains(link)
        self.walls: Mapping[str, Wall] = Walls(link)
        self.feeds: Mapping[str, Feed] = Feeds(link)
        # The ranks must close together, and their garbage is not collected together.
        if self.ranks > 1:
            atexit.register(close_at_exit, handle)
        else:
            weakref.finalize(link, close_at_exit, handle)
        self._seal(
            "give a key of the case to Simulation(case, set={...}) or to a stage, and change a "
            "run through its particles, walls and feeds"
        )
        if resume and self.steps == 0:
            warnings.warn(
                f"resume=True found no checkpoint after step 0 in {output}, so the run starts "
                "from the beginning",
                stacklevel=2,
            )

    @property
    def time(self) -> float:
        return self._link.time

    @property
    def time_step(self) -> float:
        return float(self._link.status.time_step)

    @property
    def steps(self) -> int:
        """Since time 0."""
        return int(self._link.status.step)

    @property
    def ended(self) -> bool:
        """Whether the case has reached its end, or met its `stop_when`."""
        return bool(self._link.status.ended)

    @property
    def stage(self) -> str | None:
        """The name of the stage that the last step belonged to, if the case has stages."""
        name: str | None = self._link.outline.stage
        return name

    @property
    def state_hash(self) -> str:
        """As in summary.json."""
        return str(self._link.status.final_hash or self._link.handle.state_hash())

    @property
    def readings(self) -> Mapping[str, float]:
        """The row that series.csv would have at this step, but for means since its last row."""
        means = {f"{wall}.{mean}" for wall in self.walls for mean in ("power", "wear_rate")}
        row = {name: value for name, value in self._link.readings().items() if name not in means}
        return Named("readings", lambda: list(row), row.__getitem__)

    def step(self, steps: int = 1) -> None:
        """Takes that many steps, or as many as the case has left."""
        if operator.index(steps) < 0:
            raise InputError(f"a simulation cannot take {steps} steps; write 0 or more")
        if self._link.status.ended and steps > 0:
            raise InputError(
                f"the case has ended, at {self.time:g} s; look at `ended` before a step, or give "
                "it a later end"
            )
        self._link.changing().advance(min(steps, ALL_STEPS))

    def run(self) -> None:
        """Takes all the steps that are left."""
        while not self.ended:
            self.step(ALL_STEPS)

    def close(self) -> None:
        """Finishes the output. A run that has not ended gets a checkpoint, for `resume=True`."""
        self._link.changing().close(False)

    def __enter__(self) -> Simulation:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._link.changing().close(kind is not None)

    def __repr__(self) -> str:
        return f"<Simulation at step {self.steps}, {self.time:g} s, on {self.backend}>"


def close_at_exit(handle: Any) -> None:
    handle.close(hasattr(sys, "last_value"))  # An exception that nothing has caught leaves that.


def absolute(path: PathName) -> bytes:
    """The caller may change its folder while the run goes on."""
    return os.fsencode(Path(path).absolute())


def as_text(value: object) -> str:
    """JSON is YAML."""

    def plain(other: Any) -> object:
        if isinstance(other, os.PathLike):
            return os.fspath(other)
        if isinstance(other, Mapping):
            return dict(other)
        if hasattr(other, "tolist"):
            return other.tolist()
        raise InputError(f"a case holds numbers, text, lists and dictionaries, not {other!r}")

    return json.dumps(value, default=plain, ensure_ascii=False)
