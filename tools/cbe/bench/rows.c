// The benchmark's rows. Each is a ladder from a plain kernel to a tuned one, beside a peer.
#include "bench.h"

#define GIB 1073741824.0

const Step copy_bandwidth = {PEER, "device copy", "peer_copy --repeat 20", "copy"};

// Adds the empty step that ends a ladder.
#define LADDER(...) ((const Step[]){__VA_ARGS__, {0}})

// clang-format off
#define HISTOGRAM_LADDER LADDER(                                                                   \
    {STEP, "global atomics",                   "histogram --repeat 1",       "global"},            \
    {STEP, "shared atomics",                   "histogram --repeat 1",       "shared"},            \
    {OURS, "wide loads, a bank for each lane", "histogram_fast --repeat 50", "kernel"},            \
    {PEER, "CUB HistogramEven",                "peer_histogram --repeat 50", "HistogramEven"})

#define SGEMM_LADDER LADDER(                                                                       \
    {STEP, "naive",                            "sgemm --repeat 1",           "naive"},             \
    {STEP, "coalesced",                        "sgemm --repeat 1",           "coalesced"},         \
    {STEP, "tiles in shared memory",           "sgemm --repeat 1",           "tiled"},             \
    {STEP, "tiles in registers",               "sgemm --repeat 1",           "registers"},         \
    {STEP, "packed inputs, wide loads",        "sgemm_fast --repeat 10",     "wide"},              \
    {STEP, "double buffering",                 "sgemm_fast --repeat 10",     "double_buffered"},   \
    {OURS, "operands read ahead",              "sgemm_fast --repeat 10",     "pipelined"},         \
    {PEER, "cublasSgemm",                      "peer_sgemm --repeat 10",     "cublasSgemm"})

#define ATTENTION_LADDER LADDER(                                                                   \
    {STEP, "three kernels",              "attention --repeat 1",          "three_kernels"},        \
    {STEP, "fused, with online softmax", "attention --repeat 1",          "fused"},                \
    {STEP, "tiles in shared memory",     "attention --repeat 1",          "tiled"},                \
    {STEP, "tensor cores",               "attention_fast --repeat 20",    "tensor_cores"},         \
    {STEP, "32 queries a warp",          "attention_fast --repeat 20",    "more_queries"},         \
    {STEP, "loads overlapped",           "attention_fast --repeat 20",    "overlapped"},           \
    {STEP, "sums rescaled lazily",       "attention_fast --repeat 20",    "lazy"},                 \
    {OURS, "the scale folded in",        "attention_fast --repeat 20",    "folded"},               \
    {STEP, "Hopper: TMA and wgmma",      "attention_hopper --repeat 20",  "specialized"},          \
    {STEP, "Hopper: three warpgroups",   "attention_hopper --repeat 20",  "three_groups"},         \
    {OURS, "Hopper: persistent blocks",  "attention_hopper --repeat 20",  "persistent"},           \
    {PEER, "PyTorch FlashAttention-2",   "peer_attention --repeat 20",    "flash"},                \
    {STEP, "PyTorch cuDNN",              "peer_attention --repeat 20 --with cudnn", "cudnn"})

#define SOFTMAX_LADDER(size, floats) LADDER(                                                       \
    {STEP, "three passes",                     "softmax " size,              "three_passes"},      \
    {STEP, "online",                           "softmax " size,              "online"},            \
    {OURS, "the row in registers",             "softmax " size,              "registers"},         \
    {PEER, "a device copy",                    "peer_copy --n " floats,      "copy"})

// Name, work, flags; then the target speed-up, the target time and the bytes of one pass.
const Row bench_rows[] = {
    {"dot-large", "2^28 floats", "--n 256M", 1.0, 0, 2 * GIB, LADDER(
        {STEP, "an atomic a thread",               "dot_atomic --repeat 3",  "per_thread"},
        {STEP, "a tree in shared memory",          "dot --repeat 20",        "kernel"},
        {OURS, "wide loads, shuffles, one launch", "dot_fast --repeat 50",   "kernel"},
        {PEER, "cublasSdot",                       "peer_dot --repeat 50",   "cublasSdot"})},
    {"dot-small", "2^20 floats", "--n 1M", 1.4, 0, 8 << 20, LADDER(
        {STEP, "an atomic an element",             "dot_atomic --repeat 10", "per_element"},
        {STEP, "an atomic a thread",               "dot_atomic --repeat 10", "per_thread"},
        {STEP, "a tree in shared memory",          "dot --repeat 500",       "kernel"},
        {OURS, "wide loads, shuffles, one launch", "dot_fast --repeat 500",  "kernel"},
        {PEER, "cublasSdot",                       "peer_dot --repeat 500",  "cublasSdot"})},
    {"histogram-uniform", "1 GiB of random bytes",
     "--n 1G --pattern uniform", 1.35, 0, GIB, HISTOGRAM_LADDER},
    {"histogram-skewed", "1 GiB, each byte the AND of three",
     "--n 1G --pattern skewed", 1.6, 0, GIB, HISTOGRAM_LADDER},
    {"histogram-constant", "1 GiB of one byte",
     "--n 1G --pattern constant", 1.05, 0, GIB, HISTOGRAM_LADDER},
    {"transpose", "16384² floats", "--width 16K --height 16K --repeat 10", 1.0, 0, 2 * GIB, LADDER(
        {STEP, "naive",                            "transpose",              "naive"},
        {STEP, "a tile in shared memory",          "transpose",              "tiled"},
        {STEP, "a padded tile",                    "transpose",              "padded"},
        {OURS, "loads in batches",                 "transpose",              "batched"},
        {PEER, "cublasSgeam",                      "peer_transpose",         "cublasSgeam"})},
    {"heat", "8192², 96 steps",
     "--width 8K --height 8K --steps 96 --repeat 5 --out " BENCH_PICTURE,
     6.0, 0, 96 * GIB / 2, LADDER(
        {PEER, "heat",                             "heat",                   "kernel"},
        {PEER, "heat_texture, linear",             "heat_texture",           "linear_texture"},
        {PEER, "heat_texture, 2D",                 "heat_texture",           "2d_texture"},
        {STEP, "a tile in shared memory",          "heat_fused",             "tile"},
        {STEP, "steps fused in shared memory",     "heat_fused",             "fused"},
        {OURS, "steps fused in registers",         "heat_fused",             "registers"})},
    {"mandelbrot", "4096², 2000 iterations",
     "--width 4K --height 4K --iterations 2000 --repeat 10 --out " BENCH_PICTURE, 2.0, 0, 0, LADDER(
        {PEER, "mandelbrot",                       "mandelbrot",             "kernel"},
        {STEP, "escapes tested in batches",        "mandelbrot_fast",        "batched"},
        {OURS, "cycles caught early",              "mandelbrot_fast",        "cycles"})},
    {"streams", "1 GiB in, 1 GiB out",
     "--n 256M --chunks 64 --repeat 5 --out " BENCH_PICTURE, 0.9, 0, 0, LADDER(
        {STEP, "one stream",                       "streams",                "one_stream"},
        {STEP, "streams, breadth first",           "streams",                "breadth_first"},
        {STEP, "streams, depth first",             "streams",                "depth_first"},
        {OURS, "the same, as a graph",             "streams",                "graph"},
        {PEER, "the two bare copies at once",      "streams",                "bare_copies"})},
    {"ray", "1200×800, 10 samples, 488 spheres",
     "--width 1200 --height 800 --samples 10 --spheres 488 --depth 50 --repeat 10 "
     "--out " BENCH_PICTURE, 3.0, 3.3, 0, LADDER(
        {PEER, "ray_trace",                        "ray_trace",              "trace"},
        {STEP, "a tree of boxes",                  "ray_bvh",                "trace"},
        {OURS, "persistent threads",               "ray_bvh --persistent",   "trace"})},
    {"sgemm", "4096³, in float", "--size 4096", 0.96, 0, 0, SGEMM_LADDER},
    {"sgemm-odd", "4099³, in float", "--size 4099", 0.90, 0, 0, SGEMM_LADDER},
    {"convolve", "7×7 on 8192² floats", "--repeat 20", 0.65, 0, GIB / 2, LADDER(
        {STEP, "naive",                            "convolve --width 8K --height 8K", "naive"},
        {STEP, "a tile with its halo",             "convolve --width 8K --height 8K", "tiled"},
        {OURS, "4×4 pixels a thread",              "convolve --width 8K --height 8K", "registers"},
        {PEER, "a device copy of the picture",     "peer_copy --n 64M",               "copy"})},
    {"scan", "2^28 integers", "--n 256M", 1.0, 0, 2 * GIB, LADDER(
        {STEP, "one block",                        "prefix_sum --repeat 1",       "one_block"},
        {STEP, "three passes",                     "prefix_sum --repeat 1",       "three_passes"},
        {STEP, "big tiles, shuffles",              "prefix_sum_fast --repeat 20", "big_tiles"},
        {STEP, "one pass, looking back",           "prefix_sum_fast --repeat 20", "look_back"},
        {OURS, "a sector for each notice",         "prefix_sum_fast --repeat 20", "spaced"},
        {PEER, "CUB ExclusiveSum",                 "peer_scan --repeat 20",       "ExclusiveSum"})},
    {"sort", "2^28 32-bit keys", "--n 256M --repeat 10", 0.90, 0, 0, LADDER(
        {STEP, "count, scan, scatter",             "radix_sort",             "direct"},
        {STEP, "staged in shared memory",          "radix_sort",             "staged"},
        {STEP, "one sweep, looking back",          "radix_sort_fast",        "one_sweep"},
        {OURS, "four notices at a time",           "radix_sort_fast",        "window"},
        {PEER, "CUB SortKeys",                     "peer_sort",              "SortKeys"})},
    {"spmv", "2^22 uneven rows, about 2^26 entries", "--n 4M --repeat 10", 0.95, 0, 0, LADDER(
        {STEP, "a thread a row",                   "spmv",                   "thread_rows"},
        {STEP, "a warp a row",                     "spmv",                   "warp_rows"},
        {OURS, "even tiles of entries",            "spmv",                   "even_tiles"},
        {PEER, "cusparseSpMV, CSR_ALG1",           "peer_spmv",              "CSR_ALG1"},
        {PEER, "cusparseSpMV, CSR_ALG2",           "peer_spmv",              "CSR_ALG2"})},
    {"hgemm", "4096³, in half with float sums", "--size 4096 --repeat 20", 0.95, 0, 0, LADDER(
        {STEP, "WMMA",                             "hgemm_wmma",             "direct"},
        {STEP, "fragments reused",                 "hgemm_wmma",             "registers"},
        {STEP, "tiles in shared memory",           "hgemm_wmma",             "tiled"},
        {STEP, "padded tiles",                     "hgemm_wmma",             "padded"},
        {STEP, "mma.sync",                         "hgemm_mma",              "by_hand"},
        {STEP, "swizzled tiles",                   "hgemm_mma",              "swizzled"},
        {STEP, "ldmatrix",                         "hgemm_mma",              "ldmatrix"},
        {STEP, "cp.async",                         "hgemm_mma",              "async"},
        {STEP, "operands fetched ahead",           "hgemm_mma",              "pipelined"},
        {OURS, "whole rows stored",                "hgemm_mma",              "wide_stores"},
        {STEP, "Hopper: TMA and wgmma",            "hgemm_hopper",           "warpgroups"},
        {STEP, "Hopper: a producer warp",          "hgemm_hopper",           "specialized"},
        {STEP, "Hopper: persistent blocks",        "hgemm_hopper",           "persistent"},
        {OURS, "Hopper: late stores",              "hgemm_hopper",           "late_stores"},
        {STEP, "Hopper: clusters",                 "hgemm_hopper",           "clusters"},
        {PEER, "cublasGemmEx",                     "peer_hgemm",             "cublasGemmEx"})},
    {"softmax", "16384 rows of 4096 floats", "--repeat 20", 0.95, 0, GIB / 2,
     SOFTMAX_LADDER("--rows 16K --columns 4K", "64M")},
    {"softmax-wide", "4096 rows of 32768 floats", "--repeat 20", 0.95, 0, GIB,
     SOFTMAX_LADDER("--rows 4K --columns 32K", "128M")},
    {"attention", "4 × 16 heads, 4096 long, 128 wide",
     "--heads 64 --length 4096", 1.0, 0, 0, ATTENTION_LADDER},
    {"attention-causal", "the same, with a causal mask",
     "--heads 64 --length 4096 --causal", 1.0, 0, 0, ATTENTION_LADDER},
    {0},
};
// clang-format on
