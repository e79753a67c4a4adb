// `cbe bench`. rows.c says what to measure, bench.c measures it, compare.c holds it
// against a saved run, and report.c shows it. A run is kept as the JSON that --json prints.
#pragma once

#include "base/json.h"

// OURS is the tuned version; of several, the last that this GPU can run counts. Of several PEERs
// the quickest counts. A STEP is only shown.
typedef enum { STEP, OURS, PEER } Role;

typedef struct {
    Role role;
    const char *label;
    const char *program; // its own flags may follow; the row's are added
    const char *timing;  // the name of a timing in the program's report
} Step;

typedef struct {
    const char *name, *work, *flags;
    double target;  // the speed-up over the peer that an H100 should reach
    double most_ms; // and the time that it should stay under, or 0
    double bytes;   // what one pass over the data moves in GPU memory; 0 if that is not the limit
    const Step *steps; // ends at the first without a label
} Row;

// A large picture is far quicker to write as PPM. This one is removed after the run.
#define BENCH_PICTURE "unused.ppm"

extern const Row bench_rows[];    // ends at the first without a name
extern const Step copy_bandwidth; // its timing's rate is the card's limit, in GB/s

double noise_of(const json_t *timing);    // how far off its median may be, in milliseconds
json_t *read_saved_run(const char *path); // stops if the file is not one
// Adds "against" to a measured row: {"saved_ms", "allowed_ms", "verdict"}. Returns the verdict:
// "slower", "same", "faster", or "not compared". If the peer is slower too, there is also
// "saved_peer_ms".
const char *compare_row(json_t *row, const json_t *saved_run);

void print_bench(const json_t *run);
const char *bench_page(const json_t *run);
