"""Includes point the way that docs/architecture.md says."""

import functools
import os
import re
from pathlib import Path

import pytest
from saltation.program import REPOSITORY

LAYERS = [
    "base",
    "case",
    "device",
    "parallel",
    "schedule",
    "solvers",
    "output",
    "run",
    "app",
    "engine",
]
KERNELS = [
    *("core", "walls", "grid", "fluid", "heat", "cells"),
    *("particles/state", "particles/shapes", "particles/contact", "particles/wall_contact"),
    *("particles/drive", "particles/search", "particles/parts", "particles/halo"),
    *("particles/bonds", "particles/breakage", "particles/insert"),
    *(
        "particles/step",
        "particles/checkpoint",
        "particles/probes",
        "particles/access",
        "coupling",
        "cuda",
    ),
]
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"](.+?)[>"]', re.MULTILINE)

GRAINS = ("src/solvers/particles/",)
GRID = ("src/solvers/grid/", "src/solvers/fluid/", "src/solvers/heat/")
COUPLING = ("src/solvers/coupling/",)

#: The headers of each library, and the only files that may see them.
LIBRARIES = {
    "YAML": (("yaml-cpp/",), ("src/case/yaml/",)),
    "Qhull": (("libqhull_r/",), ("src/case/grain_shapes/convex_hull.cpp",)),
    "ICU": (("unicode/",), ("src/base/decoder.cpp",)),
    "HDF5": (
        ("hdf5.h",),
        (
            "src/base/hdf5_",
            "src/case/formats/snapshot_file",
            "src/output/",
            "src/run/",
            "src/app/",
            "src/engine/",
        ),
    ),
    "pybind11": (("pybind11/", "dlpack/"), ("src/engine/",)),
    "NCCL": (("nccl.h",), ("src/parallel/cuda/",)),
    "CUDA": (("cuda_runtime",), ("kernels/cuda/", "src/device/cuda/", "src/parallel/cuda/")),
}


def sources(*prefixes):
    paths = (path for top in ("kernels", "src") for path in (REPOSITORY / top).rglob("*.*"))
    names = [str(path.relative_to(REPOSITORY)) for path in paths]
    found = [name for name in names if name.startswith(prefixes)]
    assert found
    return found


@functools.cache
def reached_from(source):
    """All that a file includes, directly or not. Our own files are named from the repository."""
    reached = set()
    for name in INCLUDE.findall((REPOSITORY / source).read_text(encoding="utf-8")):
        places = (Path(folder, name) for folder in (Path(source).parent, "src", ""))
        own = [os.path.normpath(place) for place in places if (REPOSITORY / place).is_file()]
        reached |= {own[0], *reached_from(own[0])} if own else {name}
    return reached


def breaches(files, forbidden):
    return [
        f"{file} -> {name}"
        for file in files
        for name in sorted(reached_from(file))
        if name.startswith(forbidden)
    ]


def test_includes_are_followed_through_other_headers():
    assert {"src/base/hdf5_handle.hpp", "hdf5.h"} <= reached_from("src/output/results/vtkhdf.cpp")


def test_kernels_include_nothing_from_src():
    assert breaches(sources("kernels/"), ("src/",)) == []


def test_every_kernel_is_in_a_layer():
    assert set(sources("kernels/")) == set(sources(*(f"kernels/{name}/" for name in KERNELS)))


@pytest.mark.parametrize("layer", KERNELS[:-1])
def test_a_layer_of_kernels_includes_none_after_it(layer):
    later = tuple(f"kernels/{name}/" for name in KERNELS[KERNELS.index(layer) + 1 :])
    assert breaches(sources(f"kernels/{layer}/"), later) == []


def test_the_kernels_of_grains_know_no_fluid_and_no_heat_of_cells():
    assert breaches(sources("kernels/particles/"), ("kernels/fluid/", "kernels/heat/")) == []


def test_every_folder_of_src_is_a_layer():
    assert {name.split("/")[1] for name in sources("src/")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_a_layer_includes_none_after_it(layer):
    later = tuple(f"src/{name}/" for name in LAYERS[LAYERS.index(layer) + 1 :])
    assert breaches(sources(f"src/{layer}/"), later) == []


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_library_stays_where_it_belongs(library):
    headers, homes = LIBRARIES[library]
    assert breaches(sources(*homes), headers) != []
    others = [name for name in sources("kernels/", "src/") if not name.startswith(homes)]
    assert breaches(others, headers) == []


def test_solvers_know_a_case_and_not_its_yaml():
    assert breaches(sources("src/solvers/"), ("src/case/yaml/", "src/case/schema/")) == []


@pytest.mark.parametrize(
    ("own", "others"),
    [
        (GRAINS, GRID + COUPLING),
        (GRID, GRAINS + COUPLING),
        (("src/solvers/fluid/",), ("src/solvers/heat/",)),
        (("src/solvers/heat/",), ("src/solvers/fluid/",)),
        (("src/solvers/walls/",), GRAINS + GRID + COUPLING),
    ],
    ids=["grains", "grid", "fluid", "heat", "walls"],
)
def test_solvers_do_not_include_one_another(own, others):
    assert breaches(sources(*own), others) == []


def test_output_sees_only_the_frames_and_the_state_of_solvers():
    seen = {name for file in sources("src/output/") for name in reached_from(file)}
    of_solvers = {name for name in seen if name.startswith("src/solvers/")}
    assert of_solvers == {"src/solvers/frame.hpp", "src/solvers/state.hpp"}


def test_the_compilers_builtins_are_those_of_gcc_11():
    known = {"bit_cast", "ctz", "popcount", "prefetch", "assume"}  # The last is for the GPU alone.
    texts = ((REPOSITORY / name).read_text(encoding="utf-8") for name in sources("kernels", "src"))
    assert {name for text in texts for name in re.findall(r"__builtin_(\w+)", text)} <= known
