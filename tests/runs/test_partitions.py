"""A large snapshot has partitions, which the processes of a parallel ParaView share out."""

import shutil

import h5py
import numpy as np
import pytest
import saltation
from cases import RADIUS, case, group

PARTITION = 2**20
NOTHING_ELSE = {
    "time.steps": 1,
    "output.snapshots": {"every_steps": 2, "from": 2e-6, "fields": ["id", "radius"]},
    "output.checkpoints": "none",
    "execution.record": False,
    "execution.skin": 1e-5,
}


def cube(side, spacing):
    sites = {"origin": [0, 0, 0], "spacing": spacing, "counts": [side] * 3}
    return case([group(lattice=sites)], end=2e-6, domain=([-0.1] * 3, [1.2] * 3))


def values(array):
    return np.asarray(memoryview(array))


@pytest.fixture(scope="module")
def grains(run):
    """Each partition has grains of more than one rank, or a rank has grains in both."""
    folder = run(cube(102, 2.2 * RADIUS), NOTHING_ELSE, ranks=2).folder
    yield saltation.open(folder).particles[-1]
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def contacts(run):
    settings = {**NOTHING_ELSE, "output.snapshots.contacts": True}
    folder = run(cube(71, 1.999 * RADIUS), settings).folder
    yield saltation.open(folder).snapshots("contacts")[-1]
    shutil.rmtree(folder)


def test_each_of_two_readers_gets_a_partition_of_the_grains(grains, read_with_vtk):
    ids = []
    for piece, count in enumerate([PARTITION, 102**3 - PARTITION]):
        data = read_with_vtk(grains.path, piece, 2)
        assert data.GetNumberOfCells() == data.GetNumberOfPoints() == count
        assert np.array_equal(values(data.GetCells().GetConnectivityArray()), np.arange(count))
        assert np.array_equal(values(data.GetCells().GetOffsetsArray()), np.arange(count + 1))
        ids.append(values(data.GetPointData().GetArray("id")))
        assert np.array_equal(values(data.GetPoints().GetData()), grains["position"][ids[-1]])
    assert np.array_equal(np.sort(np.concatenate(ids)), np.arange(102**3))


def test_one_reader_gets_all_contacts_as_python_does(contacts, read_with_vtk):
    data = read_with_vtk(contacts.path)
    ends = values(data.GetPoints().GetData())[values(data.GetCells().GetConnectivityArray())]
    assert data.GetNumberOfCells() == contacts.count == 3 * 71**2 * 70 > PARTITION
    assert np.array_equal(ends.reshape(-1, 2, 3), contacts["corners"])
    assert np.array_equal(values(data.GetCellData().GetArray("ids")), contacts["ids"])
    lengths = np.linalg.norm(ends[::2] - ends[1::2], axis=1)
    assert np.allclose(lengths, 1.999 * RADIUS, rtol=1e-4)
    with h5py.File(contacts.path) as file:
        assert file.attrs["format"] == 2


def test_a_case_takes_its_grains_from_all_partitions(grains, runner):
    source = {"name": "ball", "material": "bead", "file": str(grains.path)}
    assert runner.check({**cube(1, 1), "particles": [source]})["particles"] == 102**3
