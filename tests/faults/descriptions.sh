#!/usr/bin/env bash
# The checker finds a description that was not cleared, whatever the stack held before.
#
#     descriptions.sh CBE_CC C++_COMPILER
driver=$1 compiler=$2
. "$(dirname "$0")/../harness.sh"
need "$compiler"
expect 0 "$driver" --check -ccbin "$compiler" "$here/programs/descriptions.cu" -o descriptions

for way in plain second element; do
    expect 1 ./descriptions $way
    printed 'the cudaTextureDesc holds garbage'
done
expect 1 ./descriptions copy
printed 'the cudaMemcpy3DParms holds garbage'
expect 0 ./descriptions cleared
printed_only cudaSuccess
