"""Starts the saltation program."""

import json
import os
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from saltation.results import Results

REPOSITORY = Path(__file__).resolve().parents[3]

#: Changes to a case, as `--set` takes them: a value for each key path.
Settings = Mapping[str, object]


class RunError(Exception):
    """The program ended with an exit code other than 0."""

    def __init__(self, code: int, message: str) -> None:
        super().__init__(f"exit code {code}: {message.strip()}")
        self.code = code
        self.message = message


def find_program() -> Path:
    """$SALTATION, else build/saltation if that was built, else the one on the PATH."""
    built = REPOSITORY / "build/saltation"
    wanted = os.environ.get("SALTATION") or (str(built) if built.exists() else "saltation")
    return Path(shutil.which(wanted) or wanted).absolute()


def set_options(settings: Settings | None) -> list[str]:
    return [f"--set={key}={json.dumps(value)}" for key, value in (settings or {}).items()]


@dataclass(frozen=True)
class Program:
    path: Path
    backend: str = "auto"
    launcher: tuple[str, ...] = ()  #: Such as ("mpirun", "-n", "4").
    environment: Mapping[str, str] = field(default_factory=dict)
    timeout: float | None = None

    def call(self, *arguments: str | Path) -> str:
        """Returns what the program printed."""
        done = subprocess.run(
            [*self.launcher, self.path, *arguments],
            env={**os.environ, **self.environment},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=self.timeout,
        )
        if done.returncode != 0:
            raise RunError(done.returncode, done.stderr)
        return done.stdout

    def run(self, case: Path, output: Path, settings: Settings | None = None) -> Results:
        options = ["--quiet", "--backend", self.backend, *set_options(settings)]
        self.call("run", case, "--output", output, *options)
        return Results(output)
