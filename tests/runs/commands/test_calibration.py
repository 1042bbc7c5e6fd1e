"""A calibration finds the parameters that closed forms give, and how sure they are."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
import yaml
from cases import DENSITY, DOWN, RADIUS, G, ball, case, floor, resting_ball
from runner import BACKEND, program
from saltation.calibration import posterior
from saltation.calibration.checks import Unit, check
from saltation.calibration.document import InputError, read_document
from saltation.calibration.plan import Parameter, Plan, Target, read_plan
from saltation.calibration.report import make_report
from saltation.calibration.search import TooFewMembersError, search, with_known_targets
from saltation.program import REPOSITORY
from shaped import HALF, SIDE, grain, shaped_case

SQUARE = [Parameter("a", 0, 1), Parameter("b", 0, 1)]


def plan_of(values, uncertainty, rounds=1):
    targets = [Target(f"t{k}", "", {}, it, uncertainty, "", {}) for k, it in enumerate(values)]
    return Plan(SQUARE, [], targets, members=16, rounds=rounds, repeats=3, seed=1)


def noisy(function, scatter=0.0):
    """Stands for the sweeps: a run's noise follows from its seed."""

    def measure(_stage, points, seeds):
        exact = np.column_stack(function(*points.T))
        noise = [np.random.default_rng(seed).normal(size=exact.shape[1]) for seed in seeds]
        return exact + scatter * np.array(noise)

    return measure


def report_of(plan, measure):
    return make_report(search(plan, measure), None)


def test_draws_find_a_narrow_normal_distribution_in_five_dimensions():
    mean, deviation = np.linspace(0.2, 0.8, 5), np.geomspace(1e-4, 3e-2, 5)
    draws = posterior.draw(
        lambda points: -(((points - mean) / deviation) ** 2).sum(axis=1) / 2,
        5,
        np.random.default_rng(1),
    )
    np.testing.assert_allclose((draws.mean(axis=0) - mean) / deviation, 0, atol=0.1)
    np.testing.assert_allclose(draws.std(axis=0), deviation, rtol=0.1)


def test_linear_targets_give_the_covariance_of_least_squares():
    slopes, truth = np.array([[2, 1], [1, 3], [1, -0.5]]), np.array([0.4, 0.6])
    report = report_of(plan_of(slopes @ truth, 0.05), noisy(lambda *point: list(slopes @ point)))
    covariance = 0.05**2 * np.linalg.inv(slopes.T @ slopes)
    deviations = np.sqrt(covariance.diagonal())
    for found, best, deviation in zip(
        report["parameters"].values(), truth, deviations, strict=True
    ):
        assert found["best"] == pytest.approx(best, abs=1e-3)
        assert found["deviation"] == pytest.approx(deviation, rel=0.06)
        assert np.diff(found["interval"]) == pytest.approx(2 * 1.96 * deviation, rel=0.06)
    assert report["correlation"][0][1] == pytest.approx(
        covariance[0, 1] / deviations.prod(), abs=0.05
    )
    assert report["warnings"] == []


def test_known_values_are_recovered_through_noise_and_failed_runs_from_other_seeds():
    curved = noisy(
        lambda a, b: [np.tanh(2 * a) + b / 4, np.where(a > 0.9, np.nan, a * b + b**2)], 0.02
    )
    used = []

    def measure(stage, points, seeds):
        used.extend(seeds)
        return curved(stage, points, seeds)

    known = np.array([0.3, 0.7])
    report = report_of(with_known_targets(plan_of([0, 0], 0.01, rounds=2), measure, known), measure)
    assert len(set(used)) == len(used) == 3 + 2 * 16 + 3
    for found, value in zip(report["parameters"].values(), known, strict=True):
        assert abs(found["best"] - value) < 3 * found["deviation"] < 0.06
    assert [it["scatter"] for it in report["targets"].values()] == pytest.approx(
        [0.02] * 2, rel=0.4
    )
    assert "members gave no value of t1" in report["warnings"][0]


@pytest.mark.parametrize(
    ("function", "values", "warnings"),
    [
        (lambda a, b: [a], [0.5], ["hardly pin down b"]),
        (lambda a, b: [a + b], [0.4], ["a combination of a and b"]),
        (lambda a, b: [a, b], [1.2, 0.5], ["a is at an end", "miss t0"]),
    ],
)
def test_targets_that_cannot_settle_the_parameters_are_named(function, values, warnings):
    found = report_of(plan_of(values, 0.01), noisy(function))["warnings"]
    assert len(found) == len(warnings)
    assert all(part in text for part, text in zip(warnings, found, strict=True))


def test_where_runs_fail_is_ruled_out():
    def fold(a, b):
        return [np.where(a > 0.6, np.nan, np.sin(3.3 * a)), b]

    found = report_of(plan_of([0.5, 0.5], 0.01, rounds=2), noisy(fold))["parameters"]["a"]
    assert found["interval"] == pytest.approx(np.arcsin([0.48, 0.52]) / 3.3, abs=0.003)


def test_a_target_without_values_ends_the_search():
    with pytest.raises(TooFewMembersError, match="only 0 of 16 runs gave a value of t0"):
        search(plan_of([0], 1), noisy(lambda a, b: [a * np.nan]))


# A sliding ball slows by friction times g, and a rolling one by 5/7 of rolling friction times g.
SLOWING, SPEED = -0.45 * G, 1 - 5 / 7 * 0.06 * G * 0.02
FILE = f"""\
format: 1
parameters:
  sliding: {{key: contacts.pairs.0.friction, range: [20 %, 80 %], scale: log}}
  rolling: {{key: contacts.pairs.0.rolling_friction, range: [0.01, 0.1]}}
cases:
  slide: ball.yaml
  roll:
    case: ball.yaml
    set: {{particles.ball.spin: [0, {1 / RADIUS}, 0], contacts.pairs.0.friction: 1}}
    keys: {{sliding: []}}
targets:
  slowing: {{case: slide, column: ball.vx, take: slope, from: 5 ms,
            value: {100 * SLOWING} cm/s2, uncertainty: 2%}}
  speed: {{case: roll, column: ball.vx, value: {SPEED}, uncertainty: 2e-4}}
members: 12
rounds: 1
repeats: 2
"""


@pytest.fixture
def file(tmp_path):
    balls = [resting_ball(velocity=[1, 0, 0])]
    built = case(balls, [floor()], end=0.02, step=1e-5, gravity=DOWN, rolling="constant-torque")
    (tmp_path / "ball.yaml").write_text(yaml.safe_dump(built))
    (tmp_path / "fit.yaml").write_text(FILE)
    return tmp_path / "fit.yaml"


def calibrate(file, *options, code=0):
    done = subprocess.run(
        [REPOSITORY / "scripts/calibrate", file, "--backend", BACKEND, *options],
        env={**os.environ, **program().environment, "PYTHON": sys.executable},
        cwd=file.parent,
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert done.returncode == code, done.stderr
    return done.stdout + done.stderr


def test_the_frictions_of_a_ball_follow_from_how_it_slows(file):
    calibrate(file)
    folder = file.parent / "output/fit"
    found = json.loads((folder / "calibration.json").read_text())["parameters"]
    assert found["sliding"]["best"] == pytest.approx(45, rel=0.01)
    assert found["sliding"]["deviation"] == pytest.approx(0.02 * 45, rel=0.2)
    assert found["rolling"]["best"] == pytest.approx(0.06, rel=0.02)
    assert (folder / "calibration.png").read_bytes().startswith(b"\x89PNG")

    series = {path: path.stat().st_mtime_ns for path in folder.rglob("series.csv")}
    assert "add --resume" in calibrate(file, code=2)
    file.write_text(FILE.replace("cm/s2", "m/s2"))
    assert "miss slowing" in calibrate(file, "--resume", code=1)
    assert len(series) == 2 * (12 + 2) and len(list(folder.rglob("series.csv"))) <= 2 * (12 + 2 + 2)
    assert all(path.stat().st_mtime_ns == time for path, time in series.items())


BLOCK_FILE = f"""\
parameters:
  sliding: {{key: contacts.pairs.0.friction, range: [0.1, 0.5]}}
  length: {{key: shapes.cube.box.0, range: [10 mm, 20 mm]}}
cases: {{slide: block.yaml}}
targets:
  slowing: {{case: slide, column: grain.vx, take: slope, from: 60 ms,
            value: {-0.25 * G}, uncertainty: 2%}}
  mass: {{case: slide, column: grain.mass, value: {DENSITY * 0.014 * SIDE**2}, uncertainty: 1%}}
members: 12
rounds: 1
repeats: 2
"""


def test_the_friction_and_the_length_of_a_block_follow_from_its_slowing_and_its_mass(tmp_path):
    block = grain("cube", [-0.08, 0, HALF], velocity=[1, 0, 0])
    built = shaped_case([block], [floor()], end=0.12, rows=60, gravity=DOWN)
    (tmp_path / "block.yaml").write_text(yaml.safe_dump(built))
    (tmp_path / "fit.yaml").write_text(BLOCK_FILE)
    calibrate(tmp_path / "fit.yaml")
    found = json.loads((tmp_path / "output/fit/calibration.json").read_text())["parameters"]
    assert found["sliding"]["best"] == pytest.approx(0.25, rel=0.01)
    assert found["length"]["best"] == pytest.approx(14, rel=0.01)


THROW_FILE = """\
parameters:
  speed: {key: particles.ball.velocity.2, range: [0.5, 1.5]}
cases: {throw: throw.yaml}
targets:
  apex: {column: ball.z, take: max, value: %s mm, uncertainty: 0.5 mm}
  lowest: {column: ball.z, take: min, from: 20 ms, until: 0.1 s, value: %s, uncertainty: 2e-4}
  slowest: {column: ball.vz, take: min, until: 50 ms, value: %s, uncertainty: 0.01}
members: 6
rounds: 1
repeats: 2
"""


@pytest.fixture
def throw(tmp_path):
    """At 1 m/s the ball is highest after 0.1 s, and ends below where it began."""
    built = case([ball([0, 0, 0], velocity=[0, 0, 1])], [], end=0.25, step=1e-5, gravity=DOWN)
    built["output"]["series"] = {"every": 1e-3}
    (tmp_path / "throw.yaml").write_text(yaml.safe_dump(built))
    figures = (1000 / (2 * G), 0.02 - G * 0.02**2 / 2, 1 - 0.05 * G)
    (tmp_path / "fit.yaml").write_text(THROW_FILE % figures)
    return tmp_path / "fit.yaml"


def test_the_greatest_and_the_least_value_in_a_span_give_the_speed_of_a_throw(throw):
    calibrate(throw)
    report = json.loads((throw.parent / "output/fit/calibration.json").read_text())
    assert report["parameters"]["speed"]["best"] == pytest.approx(1, rel=0.002)
    assert [it["miss"] for it in report["targets"].values()] == pytest.approx([0] * 3, abs=0.3)


def test_a_target_names_a_measure_of_its_case_or_sums_columns(throw):
    built = yaml.safe_load(throw.with_name("throw.yaml").read_text())
    built["measure"] = {"status": {"column": "ball.z", "take": "max", "unit": "cm"}}
    throw.with_name("throw.yaml").write_text(yaml.safe_dump(built))
    plan = yaml.safe_load(throw.read_text())
    falling = {
        "column": ["ball.vx", "-ball.vz"],
        "per": "0.25 s",
        "value": f"{100 * G - 400} cm/s2",
    }
    plan["targets"] = {
        "apex": {"measure": "status", "value": f"{1000 / (2 * G)} mm", "uncertainty": "1%"},
        "falling": falling | {"uncertainty": "1%"},
    }
    throw.write_text(yaml.safe_dump(plan))
    calibrate(throw)
    report = json.loads((throw.parent / "output/fit/calibration.json").read_text())
    assert report["parameters"]["speed"]["best"] == pytest.approx(1, rel=0.002)
    assert [it["miss"] for it in report["targets"].values()] == pytest.approx([0] * 2, abs=0.3)


def test_a_parameter_and_a_target_reach_into_a_stage(throw):
    built = yaml.safe_load(throw.with_name("throw.yaml").read_text())
    del built["time"]["end"]
    pull = {"name": "pull", "duration": 0.01, "set": {"gravity": [0, 0, -1]}}
    built["stages"] = [{"name": "fly", "duration": 0.01}, pull]
    throw.with_name("throw.yaml").write_text(yaml.safe_dump(built))
    felt = {"stage": "pull", "column": "ball.vz", "take": "slope", "value": -3, "uncertainty": 0.01}
    plan = yaml.safe_load(throw.read_text()) | {"targets": {"felt": felt}}
    plan["parameters"] = {"g": {"key": "stages.pull.set.gravity.2", "range": [-5, -1]}}
    throw.write_text(yaml.safe_dump(plan))
    calibrate(throw)
    report = json.loads((throw.parent / "output/fit/calibration.json").read_text())
    assert report["parameters"]["g"]["best"] == pytest.approx(-3, rel=0.002)


def test_a_span_without_rows_has_no_extreme(throw):
    throw.write_text(throw.read_text().replace("20 ms, until: 0.1 s", "20.2 ms, until: 20.8 ms"))
    assert "0 of 6 runs gave a value of lowest" in calibrate(throw, code=3)


def test_a_changed_mesh_is_run_again_and_files_of_other_origin_are_spared(file):
    mesh = file.with_name("floor.obj")
    mesh.write_text("v -0.2 -0.2 0\nv 0.2 -0.2 0\nv 0 0.2 0\nf 1 2 3\n")
    built = yaml.safe_load(file.with_name("ball.yaml").read_text())
    built["walls"] = [{"name": "floor", "material": "bead", "mesh": {"file": mesh.name}}]
    file.with_name("ball.yaml").write_text(yaml.safe_dump(built))
    folder = file.parent / "output/fit"
    folder.mkdir(parents=True)
    for name in ("calibration.json", "calibration.png"):
        (folder / name).write_text("mine")
        assert f"{name} is in the way" in calibrate(file, "--resume", code=2)
        (folder / name).unlink()

    calibrate(file)
    runs = len(list(folder.rglob("series.csv")))
    mesh.write_text(mesh.read_text().replace("0.2", "0.25"))
    calibrate(file, "--resume")
    assert len(list(folder.rglob("series.csv"))) == 2 * runs


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 2\nnovelty: 1", "fit.yaml:1:9: format: is newer"),
        ("rounds", "round", 'round: unknown key; did you mean "rounds"'),
        ("rounds: 1", "rounds: 1\nrounds: 2", "is repeated"),
        ("members: 12", "members: 4", "a whole number from 5"),
        ("[0.01, 0.1]", "[0,01, 0,1]", "with points in decimals"),
        ("2e-4", "0,0002", "decimals take a point"),
        ("20 %, 80 %", "0.2, 80 %", "in the same unit"),
        ("20 %", "0 %", "above 0"),
        ("2%", "9", 'write it in "cm/s2"'),
        ("case: roll", "case: rol", 'did you mean "roll"'),
        ("case: roll", "case: slide", "cases.roll: has no target"),
        ("slide: ball.yaml", "slide: bal.yaml", "there is no file"),
        ("    keys: {sliding: []}\n", "", "is also set by cases.roll.set"),
        ("members: 12", "members: &a [*a]", "once aliases are expanded"),
        ("pairs.0.rolling_friction", "pairs.0.roling_friction", 'did you mean "rolling_friction"'),
        ("[0.01, 0.1]", "[-0.01, 0.1]", "out of range"),
        ("ball.vx, take", "bal.vx, take", 'did you mean "ball.vx"'),
        ("cm/s2", "cm/s", 'slowing.value: "cm/s" does not fit the result, which is in m/s2'),
        ("5 ms", "5 s", "slowing.from: starts at 5 s, after the case's end at 0.02 s"),
        ("take: slope", "take: slop", 'slowing.take: found "slop"; did you mean "slope"'),
        ("take: slope", "take: slope, per: 0", "slowing.per: must be above 0"),
        ("roll, column: ball.vx", "roll, measure: speed", 'has no measure "speed"'),
        ("roll, column", "roll, measure: speed, column", 'cannot go with "measure"'),
        ("roll, column: ball.vx,", "roll,", '"column" is missing'),
    ],
)
def test_a_slip_in_the_file_is_named(file, old, new, message):
    assert FILE.count(old) == 1
    file.write_text(FILE.replace(old, new))
    with pytest.raises(InputError) as caught:
        check(read_plan(file), program())
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [
        (" ", "\N{NO-BREAK SPACE}", "utf-16"),
        (" ", "\N{NO-BREAK SPACE}", "cp1252"),
        (": ", ":\t", "utf-8-sig"),
        ("\n  ", "\n\t", "utf-8"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(file, old, new, encoding):
    expected = read_plan(file)
    file.write_text(FILE.replace(old, new), encoding=encoding, newline="\r\n")
    assert read_plan(file) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_quoted_text_and_blocks_are_kept_as_written(tmp_path, encoding):
    quoted = "l’œuvre\N{NO-BREAK SPACE}– 4 µm"
    (tmp_path / "a.yaml").write_text(f'a: "{quoted}"\nb: |-\n  run #3\n', encoding=encoding)
    assert read_document(tmp_path / "a.yaml").plain() == {"a": quoted, "b": "run #3"}


def test_tabs_and_spaces_may_not_both_indent(tmp_path):
    (tmp_path / "a.yaml").write_text("a:\n  b:\n\tc: 1\n")
    with pytest.raises(InputError, match="a.yaml:3:1: a tab indents"):
        read_document(tmp_path / "a.yaml")


def test_the_example_is_sound_and_its_units_are_the_programs():
    checked = check(read_plan(REPOSITORY / "configs/examples/calibration.yaml"), program())
    assert checked.warnings == []
    assert checked.units["spilled mass"] == Unit(1e-3)
    assert checked.units["dynamic angle"].factor == pytest.approx(np.pi / 180)


def test_a_stored_file_of_format_1_is_read_whole(tmp_path):
    stored = REPOSITORY / "tests/formats/v1/fed/calibration.yaml"
    printed = calibrate(stored, "--check", "--output", tmp_path / "unused")
    assert "flow: 80 +- 4 g/s in duct; column gate.mass, take slope, from 5 ms" in printed
    assert "27 runs of each case, with seed 7" in printed
