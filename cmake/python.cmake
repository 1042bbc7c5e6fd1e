# Builds _saltation, the compiled part of saltation.engine, if what it needs is found.
if(NOT SALTATION_PYTHON)
  return()
endif()

if(NOT Python_EXECUTABLE)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/python/run -c "import sys; print(sys.executable)"
                  OUTPUT_VARIABLE python OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(python)
    set(Python_EXECUTABLE ${python} CACHE FILEPATH "The Python that saltation.engine is built for")
  endif()
endif()
find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
  find_package(pybind11 2.9 QUIET CONFIG)
  find_path(DLPACK_INCLUDE_DIR dlpack/dlpack.h)
endif()
if(NOT pybind11_FOUND OR NOT DLPACK_INCLUDE_DIR)
  message(STATUS "No saltation.engine: it needs the headers of Python, pybind11 and DLPack")
  return()
endif()
message(STATUS "saltation.engine is for ${Python_EXECUTABLE}")

file(GLOB engine_sources CONFIGURE_DEPENDS src/engine/*.cpp)
Python_add_library(saltation_engine MODULE WITH_SOABI ${engine_sources})
target_link_libraries(saltation_engine PRIVATE saltation_run pybind11::headers)
target_include_directories(saltation_engine SYSTEM PRIVATE ${DLPACK_INCLUDE_DIR})
# Its CUDA runtime must not meet that of PyTorch or CuPy.
target_link_options(saltation_engine PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(saltation_engine PROPERTIES
  OUTPUT_NAME _saltation UNITY_BUILD ${SALTATION_UNITY} UNITY_BUILD_BATCH_SIZE 0)
if(SALTATION_CONTACT_MODELS)
  saltation_add_contact_models(saltation_engine ${SALTATION_CONTACT_MODELS})
endif()
