# The checker's findings: faulty programs, their fixed twins, and correct programs that must stay
# clean. Each test builds one file with cbe-cc, as a student would, under gcc or under clang, or
# with nvcc for the PTX engine.
file(GLOB sources CONFIGURE_DEPENDS *.cu)
if(CBE_BACKEND_USED STREQUAL "ptx")
  add_custom_target(faults_on_ptx ALL)
  add_dependencies(faults_on_ptx sim_check_toolkit)
  foreach(source IN LISTS sources ITEMS "${CMAKE_CURRENT_SOURCE_DIR}/programs/libraries.cu")
    get_filename_component(name "${source}" NAME_WE)
    add_shell_test(faults.${name}.ptx run_cases.sh "${CMAKE_BINARY_DIR}/sim_check_toolkit/bin/nvcc"
                   g++ "${source}" TIMEOUT 600)
  endforeach()
endif()
if(NOT CBE_BACKEND_USED STREQUAL "check")
  return()
endif()

foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  foreach(compiler g++ clang++)
    add_shell_test(faults.${name}.${compiler} run_cases.sh $<TARGET_FILE:cbe-cc> ${compiler}
                   "${source}" TIMEOUT 300)
  endforeach()
endforeach()

foreach(compiler g++ clang++)
  add_shell_test(faults.headers.${compiler} headers.sh $<TARGET_FILE:cbe-cc> ${compiler} TIMEOUT 600)
  add_shell_test(faults.descriptions.${compiler} descriptions.sh $<TARGET_FILE:cbe-cc> ${compiler})
endforeach()
add_shell_test(faults.limit limit.sh $<TARGET_FILE:cbe-cc>)
