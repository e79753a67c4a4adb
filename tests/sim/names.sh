#!/usr/bin/env bash
# names.sh CBE_CC LIBRARY: the runtime exports no name that a user's program might have too.
# tools/sim/runtime/entries.cmake hides those that a header of the runtime declares.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
need nm

names=$(nm -g "$2" | awk 'NF == 3 { print $3 }')
[[ $(uname) != Darwin ]] || names=$(cut -c 2- <<<"$names")
grep -qx cudaMalloc <<<"$names" || fail "nm does not list the library"
plain=$(grep -vE '^(_|cuda|sim_|cbe_)|^(threadIdx|blockIdx|blockDim|gridDim|malloc|calloc|realloc|free)$' <<<"$names")
[[ -z $plain ]] || fail "plain names: $plain"
