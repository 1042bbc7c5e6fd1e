"""Exports, films and pages of snapshots that differ in their arrays, as stages make them."""

import csv

import numpy as np
import pytest
import saltation
from PIL import Image
from python_files import write_cells, write_grid, write_particles
from saltation.__main__ import main
from saltation.drawing.look import Look
from saltation.report.pictures import other_looks


def command(*arguments):
    return main([str(it) for it in arguments])


@pytest.fixture
def sprayed(tmp_path):
    """A grain that has a coat only at 0.1 and 0.2 s, and has left by 0.4 s."""
    for k, coat in enumerate([None, 5.0, 6.0, None]):
        more = {"coat_top gun": [coat]} if coat else {}
        write_particles(tmp_path, [[1, 2, 3]], k, radius=[0.5], **more)
    write_particles(tmp_path, [], 4, radius=[], **{"coat_top gun": []})
    (tmp_path / "resolved.yaml").write_text("domain: {min: [0,0,0], max: [4,4,4], periodic: []}")
    return tmp_path


@pytest.mark.parametrize("arrays", [(), ("--arrays", "coat_top gun", "radius")])
def test_an_export_has_the_columns_of_all_snapshots(sprayed, arrays):
    for name in ("all.csv", "all.dump"):
        assert command("export", sprayed, "--all", "-o", sprayed / name, *arrays) == 0
    rows = csv.DictReader((sprayed / "all.csv").read_text().splitlines())
    found = [(row["coat_top gun"], row["radius"]) for row in rows]
    assert found == [(coat, "0.5") for coat in ("", "5.0", "6.0", "")]

    frames = (sprayed / "all.dump").read_text().split("ITEM: ATOMS")[1:5]
    rows = [dict(zip(*map(str.split, it.splitlines()[:2]), strict=True)) for it in frames]
    found = [(row["coat_top_gun"], row["radius"]) for row in rows]
    assert found == [(coat, "0.5") for coat in ("nan", "5.0", "6.0", "nan")]
    assert command("export", sprayed, "--all", "--arrays", "coat") == 2


def test_a_film_is_grey_where_its_colour_is_missing(sprayed):
    film = ("movie", sprayed, "-o", sprayed / "film.gif", "--width", 300, "--colour")
    assert command(*film, "coat_top gun", "--until", 0.2) == 0
    with Image.open(sprayed / "film.gif") as frames:
        tints = []
        for k in range(3):
            frames.seek(k)
            middle = frames.convert("RGB").getpixel((frames.width // 3, frames.height // 2))
            tints.append(np.ptp(middle))
    assert tints[0] < 10 and min(tints[1:]) > 40
    assert command(*film, "coat_top gun", "--until", 0) == 2
    assert command(*film, "misspelt") == 2


def test_a_film_of_a_field_that_comes_late(tmp_path):
    write_grid(tmp_path, (2, 2, 2), pressure=np.ones((2, 2, 2)))
    write_grid(tmp_path, (2, 2, 2), number=1, dye=np.ones((2, 2, 2)))
    assert command("movie", tmp_path, "--field", "dye", "-o", tmp_path / "film.gif") == 0


def test_the_page_shows_totals_at_the_last_snapshot_that_has_them(sprayed):
    for k, wear in enumerate([0.0, 1, 2, 3, 0]):
        write_cells(sprayed, "walls", [np.eye(3)], k, wear=[wear], pressure=[1.0])
    times = {caption: time for caption, _, time in other_looks(saltation.open(sprayed), Look(), 0)}
    assert times["The grains' coat_top gun"] == 0.2
    assert (times["The walls' wear"], times["The walls' pressure"]) == (0.3, 0)
    assert command("report", sprayed, "--width", 200) == 0
