#!/usr/bin/env bash
# Each limit is named where it should be, and the counts are those that the source implies.
. "$(dirname "$0")/fixtures.sh"
export CBE_SAMPLE_SHRINK=40
expect 0 modelled h100 model_kernels limits
mv launches.jsonl h100.jsonl
check() { true_of h100.jsonl "$1"; }

while read -r kernel launch limit; do
    check "launch(\"${kernel//+/ }\"; $launch).estimate.limit == \"$limit\""
done <<END
copy 0 dram
copy 1 many_blocks
copy 2 launch
strided 0 dram
chain<float> 0 fp32
chain<double> 0 fp64
chain<unsigned+int> 0 integer
sines 0 special
banks<32> 0 l1
contended 0 atomics
contended_in_shared 0 atomics
swapping 1 atomics
row_totals 1 atomics
local_counts<8> 0 l2
local_counts<128> 0 dram
products 0 tensor
walk 0 few_blocks
walk 1 few_blocks
walk 2 latency
END

# 256 MiB go in and out. A stride of 64 bytes brings all of its array, and a stencil each row once.
check 'estimate("copy") | (.dram_bytes | near(536870912; 0.01)) and (.ms | near(0.183; 0.1))'
check 'estimate("strided").dram_bytes | near(268435456 + 16777216; 0.01)'
check 'launch("strided"; 0) | .global_load_sectors == 8 * .global_load_ideal_sectors'
check 'estimate("stencil") | (.dram_bytes | near(536870912; 0.05)) and .l2_bytes > 1e9'
check 'launch("copy"; 2).estimate | .dram_bytes == 0 and (.sampled | not)'
check 'launch("walk"; 0).estimate | .loops_cut and (.dram_bytes | near(536870912; 0.02))'
check 'estimate("walk_and_call").ms / estimate("walk").ms | . > 1 and . < 1.2'

# 8448 blocks of 256 threads make 1024 multiply-adds. Idle lanes save work, but no time.
check 'estimate("chain<float>") | (.flops | near(8448 * 256 * 2048; 0.01)) and .active_lanes == 32'
check 'estimate("half_idle") | (.flops | near(8448 * 256 * 1024; 0.01)) and .active_lanes < 17'
check 'estimate("half_idle").ms / estimate("chain<float>").ms | near(1; 0.1)'
check 'estimate("products").flops | near(8448 * 4 * 64 * 8192; 0.01)'
check 'launch("banks<32>"; 0) | .shared_load_conflicts == 31 * .shared_load_requests'
check 'launch("banks<1>"; 0).shared_load_conflicts == 0'
check 'estimate("banks<32>").ms > 15 * estimate("banks<1>").ms'
line=$(grep -n 'sum += ((volatile' "$here/kernels/limits.cuh" | cut -d : -f 1)
check "launch(\"banks<32>\"; 0).lines | max_by(.share) | .line == $line and .share > 0.9"
check 'all(.lines | map(.share) | add | near(1; 0.001))'

# Registers and spills are ptxas's. Five blocks with 40,000 bytes fit in 228 KiB.
check 'estimate("spilling") | .registers == 32 and .spill_bytes >= 4 * 64 and .occupancy == 1'
check 'launch("walk"; 2).estimate | .blocks_per_sm == 5 and .occupancy_limit == "shared memory"'
check 'launch("copy"; 1).estimate | .occupancy == 0.5 and .occupancy_limit == "blocks"'

# Each second launch differs in how many lanes want one word, or in the size of a table.
for kernel in swapping row_totals from_constants; do
    check "launch(\"$kernel\"; 1).estimate.ms > 3 * launch(\"$kernel\"; 0).estimate.ms"
done

# The first block to run must not seem to empty a queue alone, nor a grid's barrier to hang.
check 'launch("from_queue"; 0) | (.global_store_requests | near(524288; 0.1)) and .estimate.ms < 1'
check 'launch("meeting"; 0).global_store_requests >= 528 * 8'

# Only the card's file differs: memory is faster on an H200, and doubles are slow on a gaming card.
ratio() { true_of both.jsonl "launch(\"$1\"; 0).estimate.ms / launch(\"$1\"; 1).estimate.ms | $2"; }
expect 0 modelled h200 model_kernels limits
jq -cs 'unique_by(.kernel)[]' h100.jsonl | cat - launches.jsonl >both.jsonl
ratio copy 'near(1.4; 0.05)'
ratio 'chain<float>' 'near(1; 0.01)'
expect 0 modelled rtx4070 model_kernels limits
true_of launches.jsonl 'estimate("chain<double>").ms > 40 * estimate("chain<float>").ms'
true_of launches.jsonl 'all(.estimate | .gpu == "rtx4070" and .validated == false)'
expect 0 modelled t4 model_kernels new
true_of launches.jsonl 'map(.estimate.cannot_run) == ["instructions", null] and all(.estimate.registers > 0)'

# A column of 1023 texels takes a sector for each in a pitched texture, and for each two in an array.
# All 64 columns take the same bytes in both, though the array's last tiles are cut short.
expect 0 modelled h100 model_kernels textures
true_of launches.jsonl 'map(.estimate.l2_bytes) | .[0] == 1023 * 32 and .[2] == 512 * 32'
true_of launches.jsonl 'map(.estimate.footprint_bytes) | all(.[1], .[3]; near(64 * 1023 * 4; 0.001))'

# The clocks that an H100 takes for a warp's fetch, of 4, 8 and 16 bytes: by an index, and by
# coordinates. Each SM has 8 warps here.
expect 0 modelled h100 model_kernels fetches
clocks=$(jq '.clock_mhz * 1000 / 8' "$cards/h100.json")
true_of launches.jsonl "map(.estimate.times.texture * $clocks | round) == [4, 8, 4, 8, 8, 16]"

# A read of constant memory takes two clocks, and brings up to two words.
expect 0 modelled h100 model_kernels neighbours
true_of launches.jsonl 'map(.estimate.constant_passes) == [200, 400, 2 * 17, 0]'
true_of launches.jsonl '.[3].estimate.l1_passes == 17 + 2' # and the two stores
