"""The cases of configs/validation that take seconds."""

import json
import subprocess

import pytest
from runner import BACKEND, program
from saltation.program import REPOSITORY
from saltation.validation.manual import MARKER, write_manual
from saltation.validation.outcome import Figure, Outcome
from saltation.validation.suite import ALL, CASES, QUICK, validate

# Reported as misses in docs/validation.md. The test fails if one comes or goes.
KNOWN_MISSES = {"oblique-impact": ["experiment, 3.93°"]}


@pytest.mark.parametrize("name", QUICK)
def test_the_case_meets_its_reference(name, tmp_path):
    figures = validate(name, program(), tmp_path).figures
    assert figures
    assert [figure.name for figure in figures if not figure.passed] == KNOWN_MISSES.get(name, [])


def test_every_folder_is_in_the_suite():
    assert {folder.name for folder in CASES.iterdir()} == set(ALL)


def test_the_script_keeps_results_and_says_what_it_skips(tmp_path):
    options = ["--backend", BACKEND, "--output", tmp_path, "--reference-data", tmp_path]
    command = [REPOSITORY / "scripts/validate", "rigid-plane", "drum", *options]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert "drum is skipped" in printed
    assert [path.name for path in tmp_path.iterdir()] == ["rigid-plane.json"]
    assert len(json.loads((tmp_path / "rigid-plane.json").read_text())["figures"]) == 3


def test_the_manual_reports_a_miss_as_a_miss(tmp_path):
    page = tmp_path / "validation.md"
    page.write_text(f"Introduction\n{MARKER}\nstale")
    figures = [Figure("near", 104, 100, "5%"), Figure("far", 106, 100, "5%")]
    figures.append(Figure("undefined", float("nan"), 100, 5))
    write_manual({"silo": Outcome("silo", "Silo", "A paper", figures=figures)}, tmp_path)
    text = page.read_text()
    assert text.startswith("Introduction") and "stale" not in text
    assert "**MISS** in 2 of 3" in text and "| `drum` | not run" in text
