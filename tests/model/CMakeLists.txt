# Tests of `cbe profile --gpu` and of the model behind it.
if(NOT CBE_BACKEND_USED STREQUAL "ptx" OR NOT TARGET cbe_command)
  return()
endif()

cbe_add_program(model_kernels BARE kernels/kernels.cu)
add_custom_target(model_tests DEPENDS model_kernels sim_model_toolkit cbe_command sum_arrays dot_atomic dot sgemm)

foreach(script limits sampling phases command timeline)
  add_shell_test(model.${script} ${script}.sh "${CMAKE_BINARY_DIR}" $<TARGET_FILE:cbe_command> LABELS model ptx-quick)
endforeach()
add_shell_test(model.ladders ladders.sh "${CMAKE_BINARY_DIR}" --quick LABELS model ptx-quick)
add_shell_test(model.all_ladders ladders.sh "${CMAKE_BINARY_DIR}" --long TIMEOUT 3600)
set_tests_properties(model.command model.timeline PROPERTIES RUN_SERIAL ON) # they build in this very folder
add_shell_test(model.practice ../estimates/errors.sh --set "${CMAKE_CURRENT_SOURCE_DIR}/practice" TIMEOUT 3600)
