"""saltation.engine on a GPU: the CPU's bits, and fields that PyTorch and CuPy share."""

import numpy as np
import pytest
from driven import simulation
from runner import INPUTS, MIXED
from saltation.engine import InputError

pytestmark = [pytest.mark.gpu, pytest.mark.usefixtures("gpu")]


@pytest.mark.parametrize("name", ["mixed", "fed", "shaped", "coupled"])
def test_a_run_that_is_read_and_changed_has_the_bits_of_the_cpu(name):
    def ending(backend):
        with simulation(INPUTS / f"{name}.yaml", backend=backend) as sim:
            for steps in (201, 1, 8, 33):
                sim.step(steps)
                grains = sim.particles
                some = grains["id"] % 3 == 0
                grains["velocity"] += some[:, None] * [0.1, 0, -0.05]
                grains["spin"] += some[:, None] * [0, 20, 0]
                grains["position"] *= 1 - 1e-5
                if "temperature" in grains:
                    grains["temperature"] += some
                next(iter(sim.walls.values())).set_motion(velocity=[1e-4 * steps, 0, 0])
            sim.step(50)
            return sim.state_hash, {key: values.tobytes() for key, values in sim.particles.items()}

    assert ending("cuda") == ending("cpu")


@pytest.mark.parametrize("name", ["torch", "cupy"])
def test_a_library_shares_fields_and_sets_them_from_a_stream_of_its_own(name):
    library = pytest.importorskip(name)
    is_torch = name == "torch"

    def on_host(array):
        return array.cpu().numpy() if is_torch else array.get()

    with simulation(MIXED, backend="cuda") as sim:
        sim.step(20)
        expected = dict(sim.particles)
        lent = {field: sim.particles.on_device(field) for field in expected}
        arrays = {field: library.from_dlpack(array) for field, array in lent.items()}
        library.from_dlpack(lent["radius"])[:] = 0
        expected["radius"][:] = 0

        stream = library.cuda.Stream() if is_torch else library.cuda.Stream(non_blocking=True)
        with library.cuda.stream(stream) if is_torch else stream:
            wanted = 0 * arrays["velocity"]
            for _ in range(512):
                wanted += 2**-10
            sim.particles.set_on_device("spin", wanted)
        np.testing.assert_allclose(sim.particles["spin"], 0.5, atol=0.1)
        with pytest.raises(InputError, match="on cuda"):
            sim.particles.set_on_device("spin", expected["spin"])
        del lent
        sim.step(50)
    library.cuda.synchronize() if is_torch else library.cuda.Device().synchronize()
    for field, array in arrays.items():
        np.testing.assert_array_equal(on_host(array), expected[field], field)
