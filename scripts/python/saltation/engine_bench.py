"""What the calls of saltation.engine cost, beyond their steps."""

import argparse
import time
from collections.abc import Callable
from functools import partial

from saltation.engine import Simulation

#: Its steps are so cheap that they hide nothing.
CASE = {
    "domain": {"min": [0, 0, -0.01], "max": [0.1, 0.1, 0.1]},
    "gravity": [0, 0, -9.81],
    "time": {"steps": 10**9},
    "materials": {"bead": {"density": 2500, "young": 1e7, "poisson": 0.3}},
    "contacts": {"pairs": [{"between": ["bead", "bead"], "restitution": 0.3, "friction": 0.5}]},
    "particles": [
        {
            "name": "beads",
            "material": "bead",
            "diameter": 0.01,
            "list": [{"position": [0.01 + 0.02 * k, 0.05, 0.005]} for k in range(4)],
        }
    ],
    "walls": [
        {"name": "floor", "material": "bead", "plane": {"point": [0, 0, 0], "normal": [0, 0, 1]}}
    ],
}


def microseconds(call: Callable[[], object], count: int) -> float:
    """The best of several rounds, as other work on the machine only ever adds to one."""
    rounds = []
    for _ in range(15):
        start = time.perf_counter()
        for _ in range(count):
            call()
        rounds.append(time.perf_counter() - start)
    return 1e6 * min(rounds) / count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backend", choices=["auto", "cuda", "cpu"], default="auto")
    with Simulation(CASE, backend=parser.parse_args().backend) as sim:
        floor = sim.walls["floor"]
        step = microseconds(lambda: sim.step(4096), 1) / 4096
        call = microseconds(sim.step, 500)
        print(f"On {sim.backend}, in microseconds")
        print(f"{step:8.1f}  a step of 4 grains")
        print(f"{call - step:8.1f}  a call of step(), beyond that")
        more: dict[str, Callable[[], object]] = {
            "reading a wall's force": lambda: floor.force,
            "setting a wall's motion": lambda: floor.set_motion(velocity=[1e-3, 0, 0]),
            "reading positions": lambda: sim.particles["position"],
            "reading positions on the device": lambda: sim.particles.on_device("position"),
        }

        def step_and(work: Callable[[], object]) -> None:
            sim.step()
            work()

        for name, work in more.items():
            print(f"{microseconds(partial(step_and, work), 200) - call:8.1f}  {name}")


if __name__ == "__main__":
    main()
