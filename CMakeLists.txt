cmake_minimum_required(VERSION 3.22)
project(saltation VERSION 0.1.0 LANGUAGES C CXX)

option(SALTATION_CUDA "Build the CUDA back end if a toolkit is found" ON)
set(SALTATION_CONTACT_MODELS "" CACHE FILEPATH "A header with contact models of your own")
option(SALTATION_PYTHON "Build saltation.engine if pybind11 is found" ON)
option(SALTATION_TESTS "Build the unit tests" ON)
option(SALTATION_UNITY "Compile the sources of a folder as one file, for a quicker cold build" ON)
set(CMAKE_CUDA_ARCHITECTURES native CACHE STRING "GPUs to compile for: native, all, or a list")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The libraries also go into the module for Python.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/dependencies.cmake)
include(cmake/cuda.cmake)

# Header-only physics. No contraction and explicit fma give the same bits on CPU and GPU.
add_library(saltation_kernels INTERFACE)
target_include_directories(saltation_kernels INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
set(host_flags -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno
               -fno-trapping-math)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND host_flags -mavx2 -mfma -mbmi)
endif()
target_compile_options(saltation_kernels INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:${host_flags}>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;--expt-relaxed-constexpr>")
target_compile_definitions(saltation_kernels INTERFACE
  SALTATION_VERSION="${PROJECT_VERSION}" SALTATION_HAS_CUDA=$<BOOL:${CMAKE_CUDA_COMPILER}>)

# Parsing these anew for every file would be a third of the build.
set(common_headers <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <optional>
                   <span> <string> <variant> <vector> <fmt/core.h>)

# One library for each folder of src/. A folder's cuda/ part needs the toolkit.
function(saltation_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/src/app/main\\.cpp$")
  if(NOT CMAKE_CUDA_COMPILER)
    list(FILTER sources EXCLUDE REGEX "/src/${name}/cuda/")
  endif()
  add_library(saltation_${name} STATIC ${sources})
  target_link_libraries(saltation_${name} PUBLIC ${ARGN})
  target_precompile_headers(saltation_${name} PRIVATE ${common_headers})
  set_target_properties(saltation_${name} PROPERTIES
    UNITY_BUILD ${SALTATION_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    string(REGEX REPLACE ".*/src/(.*)/.*" "\\1" folder ${source})
    string(MAKE_C_IDENTIFIER ${folder} folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()

saltation_layer(base saltation_kernels fmt::fmt ICU::i18n ICU::uc ICU::data)
saltation_layer(case saltation_base yaml-cpp)
target_link_libraries(saltation_case PRIVATE Qhull::qhull_r)
foreach(layer base case)
  target_link_libraries(saltation_${layer} PRIVATE HDF5::HDF5 MPI::MPI_C)
endforeach()
saltation_layer(device saltation_base OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS} ${cuda_libraries})
saltation_layer(parallel saltation_device MPI::MPI_C)
saltation_layer(schedule saltation_parallel)
saltation_layer(solvers saltation_schedule saltation_case)
saltation_layer(output saltation_parallel saltation_case HDF5::HDF5 nlohmann_json::nlohmann_json)
saltation_layer(run saltation_solvers saltation_output)
saltation_layer(app saltation_run CLI11::CLI11)
include(cmake/benchmarks.cmake)
include(cmake/examples.cmake)

add_library(saltation_main OBJECT src/app/main.cpp)
target_link_libraries(saltation_main PUBLIC saltation_app)
add_executable(saltation)
target_link_libraries(saltation PRIVATE saltation_main)
include(cmake/contact_models.cmake)
include(cmake/python.cmake)
include(cmake/install.cmake)

if(SALTATION_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
