from pathlib import Path

from spack.package import conflicts, depends_on, extends, license, variant, version
from spack_repo.builtin.build_systems.cmake import CMakePackage
from spack_repo.builtin.build_systems.cuda import CudaPackage


class Saltation(CMakePackage, CudaPackage):
    """A simulator of grains, fluids and heat, on one GPU, on many, or on CPUs."""

    # The checkout that holds this recipe.
    git = Path(__file__).resolve().parents[5].as_uri()

    license("MIT")

    version("main", branch="main")

    variant("nccl", default=True, when="+cuda", description="Exchange halos through NCCL")
    variant("python", default=True, description="The Python package, with saltation.engine")

    depends_on("c", type="build")
    depends_on("cxx", type="build")
    depends_on("cmake@3.22:", type="build")
    depends_on("mpi")
    depends_on("hdf5@1.10: +mpi")
    depends_on("yaml-cpp@0.7:")
    depends_on("qhull@2020.2:")
    depends_on("icu4c@60:")
    depends_on("cli11@2.1:")
    depends_on("fmt@9:")
    depends_on("nlohmann-json@3.11:")
    depends_on("cuda@12:", when="+cuda")

    extends("python@3.10:", when="+python")
    depends_on("py-pybind11@2.9:", type="build", when="+python")
    depends_on("dlpack@0.6:", type="build", when="+python")
    for name in ("h5py@3.6:", "matplotlib@3.5:", "numpy@1.21:", "pillow@9:", "pyyaml@5.4:"):
        depends_on(f"py-{name}", type="run", when="+python")

    conflicts("cuda_arch=none", when="+cuda", msg="name the GPU, such as cuda_arch=90")
    for architecture in CudaPackage.cuda_arch_values:
        if architecture.isdigit() and int(architecture) < 75:
            conflicts(f"cuda_arch={architecture}", msg="a GPU must be sm_75 or newer")
        else:
            depends_on(f"nccl cuda_arch={architecture}", when=f"+nccl cuda_arch={architecture}")

    def cmake_args(self):
        arguments = [
            self.define("SALTATION_TESTS", False),
            self.define_from_variant("SALTATION_CUDA", "cuda"),
            self.define_from_variant("SALTATION_PYTHON", "python"),
        ]
        if self.spec.satisfies("+cuda"):
            arguments += [
                self.define_from_variant("CMAKE_CUDA_ARCHITECTURES", "cuda_arch"),
                self.define("CMAKE_CUDA_COMPILER", self.spec["cuda"].prefix.bin.nvcc),
            ]
        return arguments
