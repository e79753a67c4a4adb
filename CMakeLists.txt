cmake_minimum_required(VERSION 3.22)
project(cbe VERSION 1.0.0 DESCRIPTION "A CUDA course in C" LANGUAGES C CXX)

# Inside somebody else's project, offer the library and nothing more.
if(NOT PROJECT_IS_TOP_LEVEL)
  include(common/cmake/library.cmake)
  return()
endif()

include(common/cmake/course.cmake)
include(common/cmake/install.cmake)

# The chapters, then the course command and the tests. The course needs neither of the last two.
file(GLOB lists CONFIGURE_DEPENDS chapter*/CMakeLists.txt)
if(UNIX)
  file(GLOB tools CONFIGURE_DEPENDS tools/cbe/CMakeLists.txt)
  file(GLOB tests CONFIGURE_DEPENDS tests/*/CMakeLists.txt)
  include(tests/helpers.cmake OPTIONAL)
else()
  add_skipped_test(tests.all tests "all but the examples' own tests need Linux, WSL2 or macOS")
endif()
foreach(list IN LISTS lists tools tests)
  get_filename_component(folder "${list}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
