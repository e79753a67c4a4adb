#!/usr/bin/env bash
# Crashes, hangs and late work: each must end with words, and name the kernel, block and thread.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

build "$here/behaviour.cu" -o program
culprit='block \(1,0,0\), thread \(5,0,0\)'
for workers in 1 2; do
    export CBE_SIM_WORKERS=$workers
    expect 0 "illegal address 0x0 in kernel crash, $culprit.*cudaErrorIllegalAddress" ./program crash
    expect 1 "stack overflow in kernel recurse, $culprit" ./program recurse
    expect 1 'deadlock in kernel split_warp, block .*thread \(0,0,0\)' ./program split_warp
    expect 0 'cudaSuccess, value 7' ./program wait_for_last
    expect 0 'cudaSuccess, value 496' ./program warp_in_step
done
export CBE_SIM_WORKERS=1
# 20001 from the deepest call, and 20001 - depth from every eighth above it.
expect 0 'cudaSuccess, value 25012501' env CBE_SIM_STACK_KB=8192 ./program recurse
[[ $(uname -m) != x86_64 ]] || expect 0 "division by zero in kernel divide, $culprit" ./program divide
expect 1 'deadlock in kernel keep_lock, block \(0,0,0\), thread' ./program keep_lock
expect 1 "endless loop in kernel endless, $culprit" env CBE_SIM_TIMEOUT=1 ./program endless
expect 1 'divide is a kernel, so a call needs <<<' ./program plain_call
expect 0 'fresh cdcdcdcd, before waiting 0, cudaSuccess, value 1' ./program late
expect 0 'ended without waiting for a kernel' ./program no_wait
expect 5 '^$' ./program gives_up
expect 0 'cudaSuccess, value 1' ./program memory
expect 3 'cudaErrorNoDevice' env CBE_SIM_DEVICES=0 ./program late

build --check "$here/behaviour.cu" -o checked
expect 1 'deadlock in kernel wait_for_last.*a limit of the checker.*two launches' ./checked wait_for_last
