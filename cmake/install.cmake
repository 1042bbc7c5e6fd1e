# What `cmake --install` copies, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)

# The program goes on finding the libraries of modules or conda that it was built with.
set_target_properties(saltation PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS saltation)

# Laid out as in a checkout, so that the manual's links hold.
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs configs TYPE DOC)

file(GLOB job_scripts CONFIGURE_DEPENDS scripts/slurm/*)
install(PROGRAMS ${job_scripts} DESTINATION ${CMAKE_INSTALL_DATADIR}/saltation/slurm)
install(PROGRAMS scripts/with-mps DESTINATION ${CMAKE_INSTALL_DATADIR}/saltation)
install(FILES packaging/completion.bash RENAME saltation
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# Where that Python looks under its own prefix, and Debian's also under /usr/local.
if(TARGET saltation_engine)
  get_filename_component(packages ${Python_SITEARCH} NAME)
  set(packages lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/${packages})
  set_target_properties(saltation_engine PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS saltation_engine DESTINATION ${packages})
  install(DIRECTORY scripts/python/saltation DESTINATION ${packages}
          PATTERN __pycache__ EXCLUDE PATTERN validation EXCLUDE)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
      "python3-h5py, python3-matplotlib, python3-numpy, python3-pil, python3-yaml")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The saltation authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "simulator of grains, fluids and heat")
set(CPACK_PACKAGE_DESCRIPTION "Discrete elements and lattice Boltzmann on one GPU, on many, or on CPUs.
A YAML case goes in; snapshots that ParaView and h5py open come out.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is not linked: mpirun, and NCCL, which is loaded when first needed.
if(MPI_C_LIBRARIES MATCHES "mpich")
  set(CPACK_DEBIAN_PACKAGE_DEPENDS mpich)
else()
  set(CPACK_DEBIAN_PACKAGE_DEPENDS openmpi-bin)
endif()
if(CMAKE_CUDA_COMPILER AND NCCL_LIBRARY)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS libnccl2)
endif()
include(CPack)
