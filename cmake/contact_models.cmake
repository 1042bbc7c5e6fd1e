# Only these files know the list of contact models.
set(model_sources src/case/contact_models.cpp src/solvers/particles/contact/general_kernels.cpp)
if(CMAKE_CUDA_COMPILER)
  list(APPEND model_sources kernels/cuda/general.cu)
endif()
set_source_files_properties(${model_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Builds them into a program with the models of a header. The linker then leaves out those of the
# libraries.
function(saltation_add_contact_models program header)
  get_filename_component(header ${header} ABSOLUTE BASE_DIR ${PROJECT_SOURCE_DIR})
  if(NOT EXISTS ${header})
    message(FATAL_ERROR "SALTATION_CONTACT_MODELS: there is no file ${header}")
  endif()
  list(TRANSFORM model_sources PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE sources)
  target_sources(${program} PRIVATE ${sources})
  target_compile_definitions(${program} PRIVATE SALTATION_CONTACT_MODELS="${header}")
endfunction()

if(SALTATION_CONTACT_MODELS)
  saltation_add_contact_models(saltation ${SALTATION_CONTACT_MODELS})
endif()

if(SALTATION_TESTS)
  add_executable(saltation-example)
  target_link_libraries(saltation-example PRIVATE saltation_main)
  saltation_add_contact_models(saltation-example docs/examples/hysteretic.hpp)
endif()
