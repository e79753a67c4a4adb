# The installed course, and the library in a project of a student's own. Each test makes a build of
# its own, so the check backend, which would only repeat them, leaves them out.
if(CBE_BACKEND_USED STREQUAL "check")
  return()
endif()

function(add_package_test name script)
  add_test(NAME package.${name}
           COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${script}" "${CMAKE_BINARY_DIR}/bin" ${ARGN})
  set_tests_properties(package.${name} PROPERTIES LABELS package SKIP_RETURN_CODE 77 COST 30
                       ENVIRONMENT "CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endfunction()

add_package_test(find_package library.sh installed)
add_package_test(fetch_content library.sh fetched)
if(TARGET cbe_command)
  add_package_test(installed installed.sh)
endif()
