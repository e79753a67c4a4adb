# The volume readers, the volume's CPU reference, and volume_render on files.
find_package(ZLIB QUIET)
foreach(name reference reading refusing)
  add_unit_test(volumes.${name} ${name}.c samples.c LINK cbe_host ZLIB::ZLIB LABEL volumes)
endforeach()

foreach(script own_files public_files)
  add_test(NAME volumes.${script}
           COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh" "${CMAKE_BINARY_DIR}/bin"
                   $<IF:$<BOOL:${ZLIB_FOUND}>,with_zlib,without_zlib>)
  set_tests_properties(volumes.${script} PROPERTIES LABELS volumes SKIP_RETURN_CODE 77)
endforeach()
