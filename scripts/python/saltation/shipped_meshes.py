"""Writes the STL files under configs/, in millimetres."""

import numpy as np

from saltation.meshes import plate, revolve, write_stl
from saltation.program import REPOSITORY


def main() -> None:
    about_y = [0, 2, 1]
    meshes = {
        "examples/hopper.stl": revolve([(18, -6), (18, 0), (45, 40), (45, 130)], 32),
        "validation/flat-mesh/plate.stl": plate(np.linspace(0, 400, 41), np.linspace(-40, 40, 9)),
        "validation/cylinder-mesh/tube.stl": revolve([(100, -50), (100, 50)], 720)[..., about_y],
        "validation/drum/shell.stl": revolve([(100, -31), (100, 31)], 100)[..., about_y],
    }
    for name, triangles in meshes.items():
        write_stl(REPOSITORY / "configs" / name, triangles, "Made by scripts/make-meshes; in mm")
        print(f"configs/{name}: {len(triangles)} triangles")


if __name__ == "__main__":
    main()
