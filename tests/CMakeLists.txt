find_package(GTest REQUIRED)

# One program for each folder, linked with the layer that it tests.
function(saltation_test folder library)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE ${library} GTest::gtest_main)
  target_compile_definitions(test_${folder} PRIVATE SALTATION_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(test_${folder} PRIVATE -O1)
  target_precompile_headers(test_${folder} PRIVATE ${common_headers} <gtest/gtest.h>)
  add_test(NAME ${folder} COMMAND test_${folder})
endfunction()

saltation_test(kernels saltation_solvers)
saltation_test(base saltation_base)
saltation_test(case saltation_case)
saltation_test(device saltation_device)
saltation_test(parallel saltation_parallel)
saltation_test(schedule saltation_solvers)
saltation_test(solvers saltation_solvers)
saltation_test(output saltation_output)

foreach(folder parallel solvers output)
  add_test(NAME ${folder}_on_three_ranks
           COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 3 $<TARGET_FILE:test_${folder}>)
  set_tests_properties(${folder}_on_three_ranks PROPERTIES ENVIRONMENT
    "OMPI_MCA_rmaps_base_oversubscribe=1;PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe;OMPI_ALLOW_RUN_AS_ROOT=1;OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1")
endforeach()
