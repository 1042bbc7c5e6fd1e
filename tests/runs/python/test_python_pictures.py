"""Pictures of scenes in which it is known what must be seen where."""

import csv
import shutil
import subprocess

import h5py
import numpy as np
import pytest
import saltation
from matplotlib.text import Text
from PIL import Image
from python_files import write_cells, write_grid, write_particles
from saltation.__main__ import main
from saltation.drawing import chart
from saltation.drawing.canvas import Canvas
from saltation.drawing.film import as_image
from saltation.drawing.geometry import clip_to_box, outline
from saltation.drawing.look import Look
from saltation.meshes import area_vectors, plate, sphere
from saltation.report.pictures import other_looks
from seen import BLUE, RED, WHITE, Seen


def command(*arguments):
    return main([str(it) for it in arguments])


def square(y, half=2):
    return plate(np.array([-half, half]), np.array([-half, half]))[..., [0, 2, 1]] + [0, y, 0]


def test_an_array_that_the_package_does_not_know_is_read_exported_and_drawn(tmp_path):
    moments = [[0.0, 0, 1], [0, 0, 5]]
    path = write_particles(tmp_path, [[0, 0, 0], [3, 0, 0]], radius=[1.0, 1], moment=moments)
    with h5py.File(path, "a") as file:
        file.attrs["moment.unit"] = np.bytes_("kg m2")
    grains = saltation.open(tmp_path).particles[0]
    assert (grains["moment"].tolist(), grains.units) == (moments, {"moment": "kg m2"})

    assert command("export", tmp_path, "-o", tmp_path / "grains.csv") == 0
    rows = csv.DictReader((tmp_path / "grains.csv").read_text().splitlines())
    assert [float(row["moment.z"]) for row in rows] == [1, 5]

    seen = Seen(tmp_path, view="y", colour="moment.z", colour_map="coolwarm")
    assert [seen.hue(0, 0), seen.hue(3, 0)] == [BLUE, RED]
    assert "moment.z, kg m²" in [text.get_text() for text in seen.figure.findobj(Text)]


def test_a_sphere_covers_its_disc():
    canvas = Canvas((200, 200))
    canvas.spheres(np.array([[90.3, 110.7, 0]]), np.array([60.0]), np.ones((1, 3)))
    assert canvas.image(2)[..., 3].sum() == pytest.approx(np.pi * 30**2, rel=2e-3)


def test_each_pixel_has_the_nearest_of_many_spheres():
    random = np.random.default_rng(1)
    centres, radii = random.uniform(-5, 45, (60, 3)), random.uniform(2, 12, 60)
    canvas = Canvas((40, 30))
    canvas.spheres(centres, radii, np.ones((60, 3)))
    row, column = np.indices((30, 40)).reshape(2, -1, 1)
    squares = radii**2 - (column - centres[:, 0]) ** 2 - (row - centres[:, 1]) ** 2
    fronts = np.where(squares > 0, centres[:, 2] + np.abs(squares) ** 0.5, -np.inf)
    assert np.allclose(canvas.nearness, fronts.max(axis=1))


def test_a_see_through_mesh_has_no_seams():
    canvas = Canvas((40, 40))
    mesh = plate(np.arange(-4, 48, 4.0), np.arange(-4, 48, 4.0))
    canvas.triangles(mesh, np.ones((len(mesh), 3)), 0.3)
    assert np.allclose(canvas.image(1)[..., 3], 0.3)


def test_clipping_keeps_the_area_inside_and_an_outline_is_the_rim():
    pieces, _ = clip_to_box(square(0), np.array([[-1, -1, -0.5], [0.3, 1, 1.5]]))
    assert np.linalg.norm(area_vectors(pieces), axis=1).sum() == pytest.approx(2.6, rel=1e-5)

    def length(edges):
        return np.linalg.norm(edges[:, 1] - edges[:, 0], axis=1).sum()

    assert length(outline(100 * pieces[..., [0, 2, 1]])) == pytest.approx(660, rel=1e-4)
    assert length(outline(sphere(100, 64))) == pytest.approx(200 * np.pi, rel=2e-3)


@pytest.mark.parametrize(("view", "hue"), [("y", RED), ("180,0", BLUE)])
def test_the_nearer_grain_hides_the_other(tmp_path, view, hue):
    write_particles(tmp_path, [[0, -3, 0], [0, 3, 0]], radius=[1, 2], heat=[[0, 0, 9], [9, 0, 0]])
    seen = Seen(tmp_path, view=view, colour="heat.z", colour_map="bwr")
    assert [seen.hue(0, 0), seen.hue(1.5, 0), seen.hue(1.7, 1.7)] == [hue, BLUE, WHITE]


def test_a_cut_and_a_box_leave_grains_out(tmp_path):
    write_particles(tmp_path, [[0, -3, 0], [0, 3, 0]], radius=[1, 2], temperature=[400, 300])
    look = {"view": "y", "colour": "temperature", "colour_map": "bwr", "colour_range": (300, 400)}
    assert Seen(tmp_path, cut=True, plane="y=0", **look).hue(0, 0) == BLUE
    assert Seen(tmp_path, box=(-1, -4, -1, 1, 0, 1), **look).figure.axes[0].get_xlim()[1] < 1.1


@pytest.mark.parametrize("worn", range(6))
def test_the_pages_maps_show_every_face_of_a_closed_box(tmp_path, worn):
    faces = [np.roll(square(side), turn, axis=-1) for turn in range(3) for side in (-2, 2)]
    wear = np.repeat(np.eye(6)[worn], 2)
    write_cells(tmp_path, "walls", np.concatenate(faces), wear=wear)
    shares = []
    for _, look, _ in other_looks(saltation.open(tmp_path), Look(), 0):
        pixels = Seen(tmp_path, view=look.view, wall_colour="wear", wall_map="bwr").pixels
        shares.append(np.mean(pixels[..., 0] - pixels[..., 2] > 0.5))
    # The colour bar has under 2%.
    assert min(shares) < 0.02 < 0.04 < max(shares)


def test_a_wall_veils_only_what_is_behind_it(tmp_path):
    write_particles(tmp_path, [[-1, -3, 0], [1, 3, 0]], radius=[0.5, 0.5])
    write_cells(tmp_path, "walls", square(0), wear=[0.0, 1.0])
    bare, veiled = (Seen(tmp_path, view="y", wall_opacity=it) for it in (1e-9, 0.5))
    assert np.array_equal(veiled(-1, 0), bare(-1, 0))
    wall = 2 * veiled(0, 1) - 1
    assert veiled(1, 0) == pytest.approx((bare(1, 0) + wall) / 2, abs=0.01)
    worn = Seen(tmp_path, view="y", wall_colour="wear", wall_map="bwr")
    assert [worn.hue(1, 0), worn.hue(-1, 1)] == [BLUE, RED]


@pytest.mark.parametrize(
    ("options", "hue"),
    [("", BLUE), ("--hide front", RED), ("--walls back,1", RED), ("--walls f*,b* --hide f*", RED)],
)
def test_a_wall_that_is_not_picked_leaves_the_one_behind_it_in_view(tmp_path, options, hue):
    (tmp_path / "resolved.yaml").write_text('walls: [{name: front}, {name: "back,1"}]')
    both = np.concatenate([square(-1), square(1)])
    write_cells(tmp_path, "walls", both, wall=[0, 0, 1, 1], wear=[0.0, 0, 1, 1])
    colours = "--wall-colour wear --wall-map bwr --wall-range 0 1"
    assert command("plot", tmp_path, "--view", "y", *colours.split(), *options.split()) == 0
    picture = Image.open(tmp_path / "plot.png").convert("RGB")
    red, _, blue = picture.getpixel((picture.width // 3, picture.height // 2))
    assert (RED if red > blue + 50 else BLUE if blue > red + 50 else WHITE) == hue


def test_a_plane_of_a_grid_lies_behind_the_grains_in_front_of_it(tmp_path):
    z, y, x = np.indices((4, 4, 6))
    write_grid(tmp_path, (6, 4, 4), temperature=np.where(y == 2, (x > 2) & (z > 1), 0.5))
    write_particles(tmp_path, [[1, 1, 1], [2, 3.5, 3]], radius=[0.4, 0.4])
    seen = Seen(tmp_path, plane="y=2.4", field_map="bwr")
    assert [list(seen(*it)) for it in ((5, 3), (5, 1), (2, 3))] == [[1, 0, 0], [0, 0, 1], [0, 0, 1]]
    assert seen.hue(1, 1) == RED  # The colour of sand.


def test_other_kinds_of_snapshot_are_drawn_by_name(tmp_path):
    write_grid(tmp_path, (2, 2, 2), "averages", packing=np.indices((2, 2, 2))[0])
    lines = [[[0, 0, z], [2, 0, z]] for z in (0.5, 1.5)]
    write_cells(tmp_path, "links", lines, force=[[0, 0, 1.0], [0, 5.0, 0]])
    write_particles(tmp_path, [[1, 0, 1]], radius=[1])  # It would hide both.
    seen = Seen(tmp_path, field="packing", field_map="bwr", plane="y=1")
    assert [seen.hue(1, 0.2), seen.hue(1, 1.8)] == [BLUE, RED]
    seen = Seen(tmp_path, lines="links:force", lines_map="bwr", view="y")
    assert [seen.hue(1, z) for z in (0.5, 1, 1.5)] == [BLUE, WHITE, RED]


def test_a_function_gives_the_colours_and_no_grains_give_an_empty_picture(tmp_path):
    write_particles(tmp_path, [[0, 0, 0], [3, 0, 0]], radius=[1, 1], id=[8, 3])
    seen = Seen(tmp_path, view="y", colour=lambda it: it["id"] % 2, colour_map="bwr")
    assert [seen.hue(0, 0), seen.hue(3, 0)] == [BLUE, RED]
    write_particles(tmp_path, [], number=1, radius=np.empty(0))
    assert Seen(tmp_path, view="y").hue(0.5, 0.25) == WHITE


def test_a_chart_has_the_columns_and_their_names_as_they_are(tmp_path):
    (tmp_path / "series.csv").write_text("time,_$\\a$.fx,_$\\a$.fy,n\n0,1,2,3\n1,4,5,6\n")
    figure = chart(saltation.open(tmp_path), "*.f?", "n", width=300)
    as_image(figure)
    assert [[list(it.get_ydata()) for it in axes.lines] for axes in figure.axes] == [
        [[1, 4], [2, 5]],
        [[3, 6]],
    ]
    assert figure.axes[0].get_legend().get_texts()[0].get_text() == r"_\$\a\$.fx"


@pytest.fixture
def rolling(tmp_path):
    for k in range(4):
        write_particles(tmp_path, [[2 * k, 0, 0]], k, radius=[1], velocity=[[k, 0, 0]])
    return tmp_path


def test_a_film_keeps_its_camera_and_its_scale(rolling):
    look = ("--view", "0,1", "--colour-map", "bwr", "--width", 300)
    assert (
        command("movie", rolling, "-o", rolling / "a.gif", "--from", 0.1, "--until", 0.3, *look)
        == 0
    )
    places, redness = [], []
    with Image.open(rolling / "a.gif") as film:
        for frame in range(film.n_frames):
            film.seek(frame)
            pixels = np.asarray(film.convert("RGB"), float)[15:, : film.width - 42]
            rows, columns = np.nonzero(pixels.min(axis=2) < 240)
            places.append(columns.mean() / film.width)
            redness.append(np.mean(pixels[rows, columns] @ [1, 0, -1]))
    assert np.diff(places) == pytest.approx([0.28, 0.28], abs=0.03)
    assert redness == pytest.approx([-180, 0, 180], abs=40)


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")
def test_ffmpeg_makes_a_film_with_a_frame_for_each_snapshot(rolling):
    assert command("movie", rolling, "--width", 333) == 0
    count = ("ffprobe", "-count_frames", "-show_entries", "stream=nb_read_frames", "-of", "csv=p=0")
    assert subprocess.check_output([*count, rolling / "movie.mp4"]).split() == [b"4"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("plot --colour velocty", 'did you mean "velocity"?'),
        ("plot --colour velocity.w", "write velocity.x, velocity.y, velocity.z"),
        ("plot --colour-map virdis", 'did you mean "viridis"?'),
        ("plot --colour-range 2 1", "it must rise"),
        ("plot --view side", '"side" is no view'),
        ("plot --plane y=1mm", '"y=1mm" is no plane'),
        ("plot --box 0 0 0 1 0 1", "a box is its lowest"),
        ("plot --field pressure", "has no snapshot of a grid"),
        ("plot --wall-colour wear", "has no snapshot of walls"),
        ("plot --hide lid", 'has no wall "lid"'),
        ("movie --walls lid,base", 'has no wall "lid"'),
        ("plot --snapshot 4", "the run has 0 to 3"),
        ("plot --series time", "has no rows"),
        ("plot --width 0", "write 200 to 4000"),
        ("plot -o a.txt", "must end in .png"),
        ("movie --from 7", "they go from 0 to 0.3 s"),
        ("movie --fps 0", "write 0.1 to 100"),
    ],
)
def test_a_bad_option_is_named_and_nothing_is_written(rolling, capsys, options, words):
    name, *rest = options.split()
    assert command(name, rolling, *rest) == 2
    assert words in capsys.readouterr().err
    assert [path.name for path in rolling.iterdir()] == ["snapshots"]
