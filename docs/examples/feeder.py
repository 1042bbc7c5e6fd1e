"""Holds a belt feeder to its rate with a PI controller: python feeder.py [OUTPUT]"""

import sys
from pathlib import Path

from saltation.engine import Simulation

CASE = Path(__file__).with_suffix(".yaml")
TARGET = 0.2  # kg/s
PERIOD = 0.04  # s, between two looks at the weigher
PROPORTIONAL, INTEGRAL = 0.1, 2.5  # m/s for each kg/s that is missing, and for each kg
TOP_SPEED = 0.3  # m/s


def control(sim: Simulation) -> None:
    weighed = missing = 0.0
    while not sim.ended:
        start = sim.time
        sim.step(round(PERIOD / sim.time_step))
        period = sim.time - start
        error = TARGET - (sim.readings["weigher.mass"] - weighed) / period
        weighed = sim.readings["weigher.mass"]
        # The integral stops at the limits of the drive, or it would wind up.
        missing = min(max(missing + error * period, 0), TOP_SPEED / INTEGRAL)
        speed = min(max(PROPORTIONAL * error + INTEGRAL * missing, 0), TOP_SPEED)
        sim.walls["belt"].set_motion(velocity=[speed, 0, 0])


if __name__ == "__main__":
    output = sys.argv[1] if len(sys.argv) > 1 else "output/feeder"
    with Simulation(CASE, output=output, overwrite=True, quiet=False) as simulation:
        control(simulation)
