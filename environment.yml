# All that saltation and its Python package need, without root. See docs/installing.md.
name: saltation
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gcc=14
  - gxx=14
  - cmake>=3.22
  - ninja
  # Or mpich: HDF5 follows.
  - openmpi
  - hdf5=*=mpi_*
  - yaml-cpp
  - qhull
  - icu
  - cli11
  - fmt
  - nlohmann_json

  # For GPUs. CUDA 12.9 knows sm_75 to sm_120, and asks for an older driver than CUDA 13 does.
  - cuda-version=12.9
  - cuda-nvcc
  - cuda-nvtx-dev
  - nccl

  # For the Python package.
  - python>=3.10
  - pip
  - h5py
  - matplotlib-base
  - pyyaml
  - scipy
  - beautifulsoup4

  # For saltation.engine.
  - pybind11
  - dlpack
  - mpi4py
