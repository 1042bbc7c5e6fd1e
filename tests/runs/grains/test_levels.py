"""Grains of widely different sizes: their forces, their memory, and the same bits."""

import numpy as np
import pytest
from cases import DENSITY, MODULUS, ball, box, case, group, pair_overlaps
from jobs import Job
from pytest import approx
from runner import AS_SEPARATE_HOSTS, INPUTS, launches
from same_bits import assert_same_bits

GRADED = INPUTS / "graded.yaml"
STICKY = {"contacts.pairs.0.surface_energy": 0.5}
COLD = {f"particles.{name}.temperature": None for name in ("boulder", "bed", "rain")}
OVERLAPPED = {**COLD, "execution.transport": "mpi", "execution.overlap": True}


@pytest.fixture(scope="module")
def graded(run):
    return run(GRADED, backend="cpu")


@pytest.fixture(scope="module")
def cold(run):
    return run(GRADED, COLD, backend="cpu")


def test_the_graded_case_exercises_what_it_claims(graded):
    series = graded.series
    assert graded.summary["rebuilds"] > 10
    assert series["removed"][-1] > 10
    assert series["contacts"][1:].min() > 100
    assert series["boulder.temperature"][-1] < 400
    assert any(row["kernel"] == "rebuild.stash_strands" for row in launches(graded))


def test_graded_grains_touch_as_brute_force_finds(graded):
    grains = graded.snapshot(-1)
    on_the_floor = np.sum(np.abs(grains["position"][:, 2] - 0.001) < grains["radius"])
    between = len(pair_overlaps(grains, (0.02, 0.02, 0)))
    assert graded.series["contacts"][-1] == between + on_the_floor


def test_other_ranks_skins_and_a_restart_give_the_same_bits(graded, tmp_path):
    job = Job(tmp_path, GRADED, {"execution.skin": "0.5 mm"})
    job.sit(settings={"time.steps": 301}, ranks=2)
    assert_same_bits(job.resume(ranks=3), graded)


def test_threads_that_share_a_grain_give_the_same_bits(run, graded):
    assert_same_bits(run(GRADED, threads=2, backend="cpu"), graded)


def test_the_rim_holds_the_coarse_grains(run, cold):
    assert_same_bits(run(GRADED, OVERLAPPED, ranks=2), cold)


def coated_boulder(folder, steps):
    """A boulder of 140 diameters that 40,000 grains press on, the harder the higher they are."""
    count, large, small = 40000, 0.07, 0.0005
    z = 1 - (2 * np.arange(count) + 1) / count
    turn = np.pi * (3 - 5**0.5) * np.arange(count)
    normals = np.c_[np.sqrt(1 - z**2) * np.cos(turn), np.sqrt(1 - z**2) * np.sin(turn), z]
    overlaps = 1e-5 * (2 + z)
    path = folder / "coat.csv"
    positions = (large + small - overlaps)[:, None] * normals
    np.savetxt(path, positions, delimiter=",", header="x,y,z", comments="")
    groups = [
        ball([0, 0, 0], "boulder", diameter=2 * large, spin=[0, 0, 50], velocity=[3, 0, 0]),
        group("coat", 2 * small, file=str(path), velocity=[3, 0, 0]),
    ]
    domain = ([-0.08] * 3, [0.08] * 3)
    setup = case(groups, end=steps * 1e-7, step=1e-7, rows=steps, domain=domain, restitution=1)
    radius = large * small / (large + small)
    force = -(4 / 3 * MODULUS * radius**0.5 * overlaps**1.5) @ normals
    return setup, force / (DENSITY * 4 / 3 * np.pi * large**3)


def test_a_boulder_feels_forty_thousand_contacts_and_keeps_their_history(run, tmp_path):
    setup, acceleration = coated_boulder(tmp_path, steps=5)
    whole = run(setup)
    assert whole.series["contacts"][0] == 40000
    assert whole.series["boulder.vz"][1] == approx(1e-7 * acceleration[2], rel=1e-3)
    rebuilt = run(setup, {"execution.skin": "1 nm"}, ranks=2)
    assert rebuilt.summary["rebuilds"] > whole.summary["rebuilds"]
    assert_same_bits(rebuilt, whole)


def test_a_boulder_across_a_periodic_face_makes_few_ghosts(run):
    size = [0.024] * 3
    small = group("small", 0.001, fill={"region": box([0, 0, 0], size), "count": 5000})
    large = ball([0.001, 0.012, 0.012], "large", diameter=0.02, fixed=True)
    results = run(case([large, small], end=2e-5, rows=1, domain=([0, 0, 0], size), periodic="xyz"))
    rows = [row for row in launches(results) if row["kernel"] == "particles.advance"]
    # A halo as deep as the boulder's radius would hold five times as many as the box.
    assert int(rows[-1]["items"]) < 2 * 5000


@pytest.mark.gpu
@pytest.mark.usefixtures("gpu")
class TestOnTheGpu:
    @pytest.mark.parametrize(
        "settings",
        [
            {"execution.schedule": "graph", "execution.fuse": True},
            {"execution.schedule": "streams", "execution.fuse": False},
            {"execution.schedule": "cooperative"},
        ],
        ids=["fused", "plain", "cooperative"],
    )
    def test_each_schedule_gives_the_cpus_bits(self, run, cold, settings):
        assert_same_bits(run(GRADED, {**COLD, **settings}, backend="cuda"), cold)

    def test_heat_and_adhesion_give_the_cpus_bits(self, run):
        assert_same_bits(run(GRADED, STICKY, backend="cuda"), run(GRADED, STICKY, backend="cpu"))

    def test_two_ranks_give_the_cpus_bits(self, run, cold):
        settings = {**OVERLAPPED, "execution.transport": "nccl"}
        results = run(GRADED, settings, ranks=2, backend="cuda", wrapper=AS_SEPARATE_HOSTS)
        assert_same_bits(results, cold)

    def test_a_coated_boulder_gives_the_cpus_bits(self, run, tmp_path):
        setup, _ = coated_boulder(tmp_path, steps=5)
        on_gpu = run(setup, {"execution.skin": "1 nm"}, backend="cuda")
        assert_same_bits(on_gpu, run(setup, backend="cpu"))
