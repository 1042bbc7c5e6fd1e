"""A tractor draws a sprung tine through gravel, with SciPy for the two: python tine.py [OUTPUT]

The state is the tractor's way, the tine's angle about y from straight down, and their rates. A
positive angle swings the tip back.
"""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from saltation.engine import Simulation
from scipy.integrate import solve_ivp

Vector = NDArray[np.float64]

CASE = Path(__file__).with_suffix(".yaml")
TRACTOR, TINE = 2.0, 0.4  # kg
ARM, INERTIA = 0.06, 0.002  # m, from the hinge to the tine's centre; kg m2, about the hinge
SPRING, DAMPER = 0.6, 0.02  # N m/rad; N m s
STALL_FORCE, FREE_SPEED = 12.0, 0.2  # N; m/s: the line of the tractor's motor
GRAVITY = 9.81
STEPS = 5  # Between two exchanges. They must be short against the ringing of the tine on a grain.


def rates(_: float, state: Vector, force: float, torque: float) -> list[float]:
    """Lagrange's equations, with the gravel's force along x and its torque about the hinge."""
    _, angle, speed, spin = state
    coupling = -TINE * ARM * np.cos(angle)
    motor = STALL_FORCE * (1 - speed / FREE_SPEED)
    loads = [
        force + motor - TINE * ARM * np.sin(angle) * spin**2,
        torque - SPRING * angle - DAMPER * spin - TINE * GRAVITY * ARM * np.sin(angle),
    ]
    return [speed, spin, *np.linalg.solve([[TRACTOR + TINE, coupling], [coupling, INERTIA]], loads)]


def drive(sim: Simulation) -> Vector:
    """Returns the state after each exchange, in rows."""
    tine = sim.walls["tine"]
    period = STEPS * sim.time_step
    states = [np.zeros(4)]
    while not sim.ended:
        loads = tine.mean_force[0], tine.mean_torque[1]
        states.append(solve_ivp(rates, (0, period), states[-1], args=loads).y[:, -1])
        # At these speeds the wall arrives where the model is.
        speed, spin = (states[-1] - states[-2])[:2] / period
        tine.set_motion(velocity=[speed, 0, 0], spin=[0, spin, 0])
        sim.step(STEPS)
    return np.array(states)


if __name__ == "__main__":
    output = sys.argv[1] if len(sys.argv) > 1 else "output/tine"
    with Simulation(CASE, output=output, overwrite=True, quiet=False) as simulation:
        drive(simulation)
