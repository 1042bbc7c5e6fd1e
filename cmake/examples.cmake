# Builds the examples and their meshes into the program, so that `saltation init` needs no files.
set(example_folder ${PROJECT_SOURCE_DIR}/configs/examples)
file(GLOB_RECURSE example_paths CONFIGURE_DEPENDS ${example_folder}/*.yaml ${example_folder}/*.stl
     ${example_folder}/*.obj ${example_folder}/*.csv)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${example_paths})
set(example_files "")
foreach(path IN LISTS example_paths)
  file(RELATIVE_PATH name ${example_folder} ${path})
  file(SIZE ${path} size)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND example_files "{\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(CONFIGURE OUTPUT generated/example_files.inc CONTENT "@example_files@" @ONLY)
