"""The HTML page of a run, in a parser and in a browser; and the run in ParaView."""

import base64
import os
import re
import shutil
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import cases
import h5py
import numpy as np
import pytest
import saltation
from PIL import Image
from runner import program
from saltation.__main__ import main
from saltation.report import distributions, page, speed_charts
from saltation.report.results import card, results
from scipy import ndimage

NAME = """<script>alert(1)<img src=x>"'&amp;"""
BALL, FLOOR = "<b>$\\a$", "_</pre><i>砂"
LOADS = ("f", "t", "w", "impulse_", "angular_impulse_")
MEASURE = "<i>fall</dt>"
BROWSER = shutil.which("chromium")


class Elements(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)

    def check_names_are_text(self):
        assert not {"script", "b", "i", "link"} & {tag for tag, _ in self.tags}
        assert all(it["src"].startswith("data:image/") for tag, it in self.tags if tag == "img")
        assert {NAME, BALL, FLOOR, MEASURE} <= set(self.texts)


@pytest.fixture(scope="module")
def folder(run):
    """A ball that falls, and one that rests on a floor."""
    balls = [cases.ball([0.02, 0, 0.02], BALL), cases.resting_ball(name="b")]
    floor = {**cases.floor(), "name": FLOOR}
    domain = ((-0.01, -0.01, 0), (0.03, 0.01, 0.03))
    case = cases.case(balls, [floor], end=2e-4, rows=2, gravity=cases.DOWN, domain=domain)
    measure = {MEASURE: {"column": f"{BALL}.vz", "take": "slope", "unit": "cm/s2"}}
    return run({**case, "name": NAME, "probes": case["probes"][:1], "measure": measure}).folder


@pytest.fixture(scope="module")
def report(folder):
    assert main(["report", str(folder), "--width", "400"]) == 0
    return folder / "report.html"


def test_the_page_holds_everything_and_keeps_names_as_text(report):
    elements = Elements(report.read_text(encoding="utf-8"))
    elements.check_names_are_text()
    assert [tag for tag, _ in elements.tags].count("input") == 2
    captions = [it["alt"] for tag, it in elements.tags if tag == "img"]
    for words in ("The run at 0.0002 s", "kinetic energy", "roofline", "ranks' timeline"):
        assert any(words in caption for caption in captions), words
    charts = re.findall(r"svg\+xml;base64,([^\"]*)", report.read_text(encoding="utf-8"))
    assert charts
    for content in charts:
        assert ElementTree.fromstring(base64.b64decode(content)).tag.endswith("svg")


def test_the_page_leads_with_the_measures(report):
    texts = Elements(report.read_text(encoding="utf-8")).texts
    start = texts.index(MEASURE)
    assert texts[start - 1] == "Results" and re.fullmatch(r"-98[01].* cm/s2", texts[start + 1])
    assert f"{MEASURE}: velocity, m/s" in texts


def test_a_number_is_not_broken_in_its_exponent():
    assert "<span>0.017)e-5</span> kWh/t" in card("cost", "(9.640 ± 0.017)e-5 kWh/t", "")


def test_a_throughput_that_is_not_steady_gives_its_mass(tmp_path):
    """The feed stops at 7 s, and a chute lets one batch through. The belt only scatters."""
    time = np.arange(101) / 10
    belt = np.random.default_rng(1).normal(0.1, 0.02, 101).cumsum()
    rows = np.array([time, 2 * np.minimum(time, 7), 3 * (time > 8), time, belt, time])
    header = "time,inserted_mass,chute.mass,chute.mass_rate,belt.mass,belt.mass_rate"
    np.savetxt(tmp_path / "series.csv", rows.T, delimiter=",", header=header, comments="")
    texts = Elements("".join(results(saltation.open(tmp_path)))).texts
    doubt = "not steady from 5 to 10 s, with a mean of 2.88 t/h"
    assert texts[texts.index("feed") :][1:4] == ["14 kg", "in all", doubt]
    assert texts[texts.index("through chute") + 1] == "3 kg"
    assert texts[texts.index("through belt") + 1].endswith("t/h")


def test_without_measures_the_page_opens_with_throughput_power_and_loads(tmp_path):
    """After a start-up of 2 s: 5 kg/s, 1.5 kW, and a force of (3, 0, -4) kN."""
    time = np.arange(11.0)
    steady = np.maximum(time - 2, 0)
    columns = {f"mill.{it}{axis}": 0 * time for it in LOADS for axis in "xyz"} | {
        "out.mass": 5 * steady,
        "out.residence_mean": time,
        "mill.work": 1500 * steady,
        "mill.impulse_x": 3000 * steady,
        "mill.impulse_z": -4000 * steady,
        "mill.fz": np.where(time == 1, -9000, -4000),
        "mill.wy": -time,
        "mill.angular_impulse_x": 500 * steady,
        "mill.tx": 500 + 0 * time,
        "mill.angular_impulse_y": 70 * steady,
        "mill.ty": np.where(time == 7, 90, 70),
    }
    header, rows = ",".join(["step", "time", *columns]), np.array([time, time, *columns.values()])
    np.savetxt(tmp_path / "series.csv", rows.T, delimiter=",", header=header, comments="")
    texts = Elements(page(saltation.open(tmp_path))).texts
    assert texts[texts.index("into out") + 1] == "18 t/h"
    assert texts[texts.index("power") + 1] == "1.5 kW"
    assert texts[texts.index("mill") :][1:6] == ["5,000", "9,000", "70", "90", "1.5"]


def test_the_page_draws_the_tables_that_a_run_ends_with(tmp_path):
    (tmp_path / "probes").mkdir()
    files = {
        "probes/gate.csv": "from,until,count,mass,passing\n0.001,0.002,1,1,1\n",
        "summary.json": '{"status": "finished"}',
        "product.csv": "sink,group,until,passing_with_fines\nbelt,ore,0.002,0.25\n,ore,0.004,1\n",
        "probes/hits.csv": "group,partner,energy_from,energy_until,count\n"
        "ore,ore,0,1,9\nore,ore,1,4,2\nore,ore,1,4,3\nore,ore,4,16,7\nore,ore,16,inf,1\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    run = saltation.open(tmp_path)
    np.testing.assert_equal(
        list(distributions.sieve_curves(run.product)),
        [("ore in belt", [2], [25]), ("ore still in the run", [4], [100])],
    )
    np.testing.assert_equal(
        list(distributions.spectra(run.collisions("hits"))), [("ore with ore", [2, 8], [5, 7])]
    )
    sieves, spectra = map(base64.b64decode, re.findall(r"base64,([^\"]*)", page(run)))
    assert b"gate" in sieves and b"ore in belt" in sieves and b"ore with ore" in spectra


def test_the_page_has_the_programs_advice(report, folder):
    printed = program().call("report", folder).partition("\nAdvice\n- ")[2]
    first = " ".join(printed.split("\n- ")[0].split())
    assert first and first in Elements(report.read_text(encoding="utf-8")).texts


def test_a_run_that_has_only_begun_gets_a_page_that_says_so(folder, tmp_path):
    shutil.copy(folder / "resolved.yaml", tmp_path)
    text = page(saltation.open(tmp_path))
    for words in ("still going", "no snapshot", "no series", "no record"):
        assert words in text


@pytest.fixture
def on_two_cards(tmp_path):
    """Steps 0 to 400: a launch takes 10 us in 2 waves, and from step 201 on 30 us in 5."""
    with h5py.File(tmp_path / "performance.h5", "w") as file:
        for rank in range(2):
            group = file.create_group(f"part_000000/rank_{rank:06}")
            times = [10_000] * 201 + [30_000] * 200
            group.update(
                kernel=[b"k", b"k"], first_step=[0, 201], steps=[201, 200], nanoseconds=times
            )
            group.update(bytes=[1e6, 3e6], flops=[4e6, 12e6], waves=[2.0, 5], occupancy=[0.5, 0.25])
            samples = group.create_group("samples")
            samples.update(record=[0], step=[8], stream=[0], start=[5000 * rank], end=[10_000])
            samples.update(achieved_occupancy=[0.4], tail_loss=[0.1], sm_balance=[0.9])
            group.create_group("card").update(name=[b"card"], host=[b"host"])
            group["card"].attrs.update(bytes_per_second=2e12, flops_per_second=5e13)
    return saltation.open(tmp_path).performance


def test_the_charts_of_a_gpu_show_the_records_figures(on_two_cards):
    records, samples = on_two_cards.records, on_two_cards.samples

    def axes(chart, *more):
        return chart(records, *more).axes[0]

    assert axes(speed_charts.waves).lines[0].get_ydata() == pytest.approx([2] * 100 + [5] * 100)
    steps = axes(speed_charts.step_times).patches[0].get_data().values
    assert steps == pytest.approx([10] * 100 + [30] * 100)
    allowed, achieved = axes(speed_charts.occupancy, samples).lines
    assert allowed.get_ydata()[[0, -1]] == pytest.approx([0.5, 0.25])
    assert achieved.get_xydata().tolist() == [[8, 0.4]] * 2
    kernel, roof = axes(speed_charts.roofline, on_two_cards.cards).lines
    assert kernel.get_xydata()[0] == pytest.approx([4, 400])
    assert np.interp([4, 100], *roof.get_data()) == pytest.approx([8000, 50_000])
    bars = axes(speed_charts.timeline, samples).collections
    assert [it.get_paths()[0].vertices[:, 0].max() for it in bars] == [10, 5]


@pytest.mark.skipif(not BROWSER, reason="needs the browser chromium")
def test_a_browser_shows_the_pictures_and_the_names(report, tmp_path):
    options = (
        *("--headless", "--disable-gpu", "--disable-background-networking"),
        *("--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={tmp_path}"),
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
        *("--window-size=800,1200", f"--screenshot={tmp_path / 'page.png'}", "--dump-dom"),
    )
    done = subprocess.run([BROWSER, *options, report.as_uri()], capture_output=True, timeout=200)
    Elements(done.stdout.decode()).check_names_are_text()
    red, green, blue = np.asarray(Image.open(tmp_path / "page.png").convert("RGB"), int).T
    assert np.sum((red > 180) & (green > 160) & (blue < 80)) > 1000  # The falling ball is yellow.


@pytest.mark.skipif(not os.environ.get("DISPLAY"), reason="needs ParaView and a display (xvfb-run)")
@pytest.mark.skipif(not shutil.which("pvpython"), reason="needs ParaView's pvpython")
def test_paraview_draws_the_grains_as_spheres_of_their_size(folder, tmp_path):
    assert main(["paraview", str(folder), "-o", str(tmp_path / "view.png")]) == 0
    blue = np.asarray(Image.open(tmp_path / "view.png").convert("RGB"))[..., 2]
    blobs, _ = ndimage.label(blue < 200)
    largest = np.bincount(blobs.ravel())[1:].argsort()[-2:] + 1
    falling, resting = (np.argwhere(blobs == blob) for blob in largest)
    apart = np.linalg.norm(falling.mean(axis=0) - resting.mean(axis=0))
    radii = np.sqrt(np.array([len(falling), len(resting)]) / np.pi)
    eye = np.array([0.4, -0.85, 0.35])
    across = np.linalg.norm(np.cross([0.02, 0, 0.015], eye)) / np.linalg.norm(eye)
    assert radii / apart == pytest.approx([cases.RADIUS / across] * 2, rel=0.02)
