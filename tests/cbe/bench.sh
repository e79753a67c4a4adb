#!/usr/bin/env bash
# `cbe bench`, on programs that report the times that they are told to.
# shellcheck disable=SC2016
. "$(dirname "$0")/fixtures.sh"

# timed PROGRAM TIMING MILLISECONDS [LEAST [RUNS]]
timed() {
    script "$course/tools/$1.sh" "$(report pass "\"timings\": [{\"name\": \"$2\", \
\"median_ms\": $3, \"min_ms\": ${4:-$3}, \"runs\": ${5:-1}, \"rate\": 2000, \"unit\": \"GB/s\"}]")"
    rm -f "$build/auto/$1.built"
}

timed peer_copy copy 1
timed dot_atomic per_thread 8
timed dot kernel 4
timed dot_fast kernel 2
timed peer_dot cublasSdot 3

expect 77 cbe bench
expect 77 cbe bench --backend gpu
(CBE_REQUIRE_GPU=1 expect 1 cbe bench --backend gpu)
expect 2 cbe bench dots
said 'choose from .*dot-large'

export FAKE_GPUS=1 FAKE_AUTO=gpu
expect 0 cbe bench dot-large --save 'my run.json'
printed '^dot-large +pass +2.00 ms +3.00 ms +1.50× +1×, met +cublasSdot'
printed ' 2.00 ms +4.00× +2000 GB/s +54%$' # 2 GiB in 2 ms, of 2000 GB/s
holds "$build/bench/index.html" 'class="bar peer" style="width:66.7%"'
expect 0 cbe bench dot-large --json
printed '^\{"schema": 1, "device": "Paper GPU", '
printed '"rows": \[\{"name": "dot-large", "ours_ms": 2.0, "peer": "cublasSdot", "peer_ms": 3.0, "speedup": 1.5,'

# Slower within the least noise, within the measured noise, and beyond both.
cp 'my run.json' first.json
timed dot_fast kernel 2.05
expect 0 cbe bench dot-large --against 'my run.json'
printed '^dot-large +same'
timed dot_fast kernel 2.2 2.05
expect 0 cbe bench dot-large --against 'my run.json'
timed dot_fast kernel 2.2 2.05 100 # the same spread, but many runs make the median sure
expect 1 cbe bench dot-large --against 'my run.json' --save 'my run.json'
printed '^dot-large +slower: 2.20 ms now, 2.00 ms saved'
same_files first.json 'my run.json' # a slower run does not replace the saved one
not_printed 'its peer'
timed peer_dot cublasSdot 3.05
expect 1 cbe bench dot-large --against 'my run.json'
not_printed 'its peer'
timed peer_dot cublasSdot 3.3 # this explains the slowdown, but does not excuse it
expect 1 cbe bench dot-large --against 'my run.json'
printed '^dot-large: its peer is slower too \(3.30 ms now, 3.00 ms saved\)'
timed dot_fast kernel 1
expect 0 cbe bench dot-large --against 'my run.json'
printed '^dot-large +faster'
not_printed 'its peer'

# A run saved at schema 1 must open in every later release. Never write this file afresh.
timed dot_fast kernel 3
expect 1 cbe bench dot-large --against "$here/stored_bench.json"
printed '^dot-large +slower: 3.00 ms now, 2.00 ms saved'

edited 's/Paper GPU/Stone GPU/' first.json >other.json
expect 2 cbe bench dot-large --against other.json
said "measured on 'Stone GPU'"
expect 2 cbe bench heat --against first.json
said 'no time for heat'
head -c 60 first.json >cut.json
echo '{"schema": 2}' >newer.json
echo '[]' >list.json
for file in cut.json newer.json list.json missing.json; do
    expect 2 cbe bench --against $file
    said $file
done
expect 2 cbe bench --save nowhere/run.json

# A wrong result or a missing timing gives no figure; a program that the build lacks is a skip.
script "$course/tools/dot_fast.sh" "$(report fail '"reason": "<wrong>"'); exit 1"
expect 1 cbe bench dot-large --json
printed '"ours_ms": null.*"status": "fail"'
holds "$build/bench/index.html" '&lt;wrong&gt;'
timed dot_fast renamed 1
expect 1 cbe bench dot-large
printed "no timing named 'kernel'"
expect 77 cbe bench heat
printed '^heat +skip'

# On a GPU that cannot run the last steps, the tuned version before them counts.
# all_timed PROGRAM MILLISECONDS TIMING...
all_timed() {
    local list
    list=$(printf ", {\"name\": \"%s\", \"median_ms\": $2, \"min_ms\": $2, \"runs\": 1}" "${@:3}")
    script "$course/tools/$1.sh" "$(report pass "\"timings\": [${list#, }]")"
    rm -f "$build/auto/$1.built"
}
all_timed hgemm_wmma 9 direct registers tiled padded
all_timed hgemm_mma 4 by_hand swizzled ldmatrix async pipelined wide_stores
all_timed hgemm_hopper 1 warpgroups specialized persistent late_stores clusters
timed peer_hgemm cublasGemmEx 2
expect 0 cbe bench hgemm
printed '^hgemm +pass +1.00 ms +2.00 ms +2.00×'
script "$course/tools/hgemm_hopper.sh" "$(report skip '"reason": "it needs wgmma"'); exit 77"
expect 0 cbe bench hgemm
printed '^hgemm +pass +4.00 ms +2.00 ms +0.50×'
printed 'left out, Hopper: late stores: it needs wgmma'
holds "$build/bench/index.html" 'Left out, Hopper: late stores'
script "$course/tools/peer_hgemm.sh" "$(report skip '"reason": "no library"'); exit 77"
expect 77 cbe bench hgemm

# Every row in one run, as plain `cbe bench` makes it. Each program reports all its timings.
rows=$root/tools/cbe/bench/rows.c
steps=$(sed -En 's/.*\{(STEP|OURS|PEER), "[^"]*", *"([a-z_]+)[^,]*, *"([^"]+)"\}.*/\2 \3/p' "$rows")
cut -d ' ' -f 1 <<<"$steps" | sort -u | while read -r name; do
    # shellcheck disable=SC2046 # the names are meant to be split
    all_timed "$name" 1 $(sed -n "s/^$name //p" <<<"$steps" | sort -u)
done
timed peer_copy copy 1
expect 0 cbe bench --save all.json --against first.json
printed ": $(grep -c '^    {"' "$rows") passed, 0 failed, 0 skipped"
printed '^hgemm +not compared'
expect 0 cbe bench --against all.json
printed '^attention-causal +same'
