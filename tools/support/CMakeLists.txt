# What the course command and the simulator's driver share. Whichever comes first adds this folder.
add_library(tools_support STATIC EXCLUDE_FROM_ALL child.c reading.c text.c)
target_include_directories(tools_support PUBLIC .)
target_compile_features(tools_support PRIVATE c_std_11)
# Strict C11 hides POSIX, and the driver must be quick in a debug build of its user too.
target_compile_definitions(tools_support PUBLIC _GNU_SOURCE _DARWIN_C_SOURCE)
target_compile_options(tools_support PRIVATE -O2 -Wall -Wextra)
