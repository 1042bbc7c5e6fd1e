"""Measures the targets at points of the parameters' space, with a sweep for each case."""

import csv
import hashlib
import json
import os
import signal
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import yaml

from saltation.arrays import Array
from saltation.calibration.checks import Checked
from saltation.calibration.plan import Experiment, Plan, Target
from saltation.errors import UNSTABLE
from saltation.files import drafting
from saltation.program import Program, RunError, set_options


def value_of(target: Target, row: dict[str, str]) -> float:
    """In SI, of the member that has this row of a sweep's table."""
    if isinstance(target.measure, dict):
        return float(row[f"target {target.name}"] or "nan")
    # The table puts that word before a name that another of its columns has.
    return float(row.get(f"measure.{target.measure}", row[target.measure]) or "nan")


@dataclass(frozen=True)
class Sweeps:
    plan: Plan
    program: Program
    checked: Checked
    folder: Path

    def measure(self, stage: str, points: Array, seeds: Array) -> Array:
        """A row for each point and a column for each target, in its unit; NaN for no value."""
        columns = {}
        for experiment in self.plan.experiments:
            output = self.sweep(f"{stage}-{experiment.name}", self.write(experiment, points, seeds))
            with (output / "sweep.csv").open(newline="", encoding="utf-8") as table:
                rows = list(csv.DictReader(table))
            for target in self.plan.targets:
                if target.experiment == experiment.name:
                    unit = self.checked.units[target.name]
                    values = np.array([value_of(target, row) for row in rows])
                    columns[target.name] = (values - unit.offset) / unit.factor
        return np.column_stack([columns[target.name] for target in self.plan.targets])

    def write(self, experiment: Experiment, points: Array, seeds: Array) -> str:
        members = zip(points, seeds.tolist(), strict=True)
        targets = [it for it in self.plan.targets if it.experiment == experiment.name]
        sweep = {
            "case": str(experiment.file),
            "set": experiment.settings,
            "members": [{**experiment.settings_at(point), "seed": seed} for point, seed in members],
            "measure": {
                f"target {it.name}": it.measure for it in targets if isinstance(it.measure, dict)
            },
        }
        digest = hashlib.sha256(experiment.file.read_bytes()).hexdigest()
        notes = [f"The case's SHA-256: {digest}", *self.inputs(experiment, points[0])]
        comments = "".join(f"# {note}\n" for note in notes)
        return f"{comments}{yaml.safe_dump(sweep, sort_keys=False)}"

    def inputs(self, experiment: Experiment, point: Array) -> list[str]:
        """What is in each file that the case reads, and in the run that it starts from."""
        options = set_options({**experiment.settings, **experiment.settings_at(point)})
        facts = replace(self.program, launcher=()).call(
            "check", experiment.file, "--json", *options
        )
        return [f"{key!a}: {content}" for key, content in json.loads(facts)["inputs"].items()]

    def sweep(self, name: str, text: str) -> Path:
        """The folder is named for its content: work is never repeated, and never replaced."""
        output = self.folder / "sweeps" / f"{name}-{hashlib.sha256(text.encode()).hexdigest()[:8]}"
        file = output.with_name(f"{output.name}.yaml")
        with drafting(file) as draft:
            draft.write_text(text, encoding="utf-8")
        code = self.wait_for(
            "sweep", file, "--output", output, "--resume", "--backend", self.program.backend
        )
        if code not in (0, UNSTABLE):  # Some members may fail.
            raise RunError(code, f"the sweep {file} did not finish")
        return output

    def wait_for(self, *arguments: str | Path) -> int:
        """Shows the program's progress, and leaves it time to stop in order on a signal."""
        with subprocess.Popen(
            [*self.program.launcher, self.program.path, *arguments],
            env={**os.environ, **self.program.environment},
            stdin=subprocess.DEVNULL,
        ) as process:
            asked = []

            def ask_to_stop(number: int, _frame: object) -> None:
                asked.append(number)
                process.send_signal(signal.SIGUSR1)

            stops = [signal.SIGINT, signal.SIGTERM, signal.SIGUSR1]
            if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As it is under nohup.
                stops.append(signal.SIGHUP)
            before = {number: signal.signal(number, ask_to_stop) for number in stops}
            code = process.wait()
            for number, handler in before.items():
                signal.signal(number, handler)
        if asked:
            raise KeyboardInterrupt
        return code
