"""Steps a case in this process. Start with `Simulation(case)`."""

from saltation.engine.errors import MachineError, UnstableError
from saltation.engine.feeds import Feed
from saltation.engine.grains import DeviceArray, Grains
from saltation.engine.simulation import Simulation
from saltation.engine.walls import Wall
from saltation.errors import InputError

__all__ = [
    "DeviceArray",
    "Feed",
    "Grains",
    "InputError",
    "MachineError",
    "Simulation",
    "UnstableError",
    "Wall",
]
