// Holds a measured row against the same row of a saved run.
#include "bench.h"

#include <math.h>

#include "base/files.h"

// Timings within one process agree more closely than those of two, so this much always passes:
// a share of the time, and the resolution of CUDA's events.
static const double least_share = 0.03, resolution_ms = 0.0005;

// Disturbances only add time, so the quick half of the runs shows the spread without outliers.
// A median grows surer with the square root of their number.
double noise_of(const json_t *timing)
{
    double spread = 2 * (get_number(timing, "median_ms") - get_number(timing, "min_ms"));
    return spread / sqrt(fmax(get_number(timing, "runs"), 1));
}

json_t *read_saved_run(const char *path)
{
    char *text;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        stop(EXIT_USAGE, "cannot read the file %s", path);
    json_error_t error;
    json_t *run = parse_json(text, &error);
    if (!run)
        stop(EXIT_USAGE, "%s:%d: not a result of `cbe bench --save`: %s", path, error.line,
             error.text);
    if (has_number(run, "schema") && get_number(run, "schema") != 1)
        stop(EXIT_USAGE, "%s has schema %g, and this cbe reads schema 1", path,
             get_number(run, "schema"));
    if (!has_number(run, "schema") || !*get_text(run, "device") ||
        !json_is_array(json_object_get(run, "rows")))
        stop(EXIT_USAGE,
             "%s is not a result of `cbe bench --save`: it lacks schema, device or rows", path);
    return run;
}

static double noise_between(const json_t *step, const json_t *saved_step, double saved_ms)
{
    return fmax(get_number(step, "noise_ms") + get_number(saved_step, "noise_ms"),
                least_share * saved_ms + resolution_ms);
}

static const json_t *peer_of(const json_t *row)
{
    return find_item(json_object_get(row, "steps"), "label", get_text(row, "peer"));
}

// A change to the tuned version leaves its peer alone, so this points to the machine.
static bool has_slower_peer(const json_t *row, const json_t *saved)
{
    double before = get_number(saved, "peer_ms");
    return before > 0 && g_str_equal(get_text(row, "peer"), get_text(saved, "peer")) &&
           get_number(row, "peer_ms") >
               before + noise_between(peer_of(row), peer_of(saved), before);
}

const char *compare_row(json_t *row, const json_t *saved_run)
{
    const json_t *saved =
        find_item(json_object_get(saved_run, "rows"), "name", get_text(row, "name"));
    const json_t *step = find_item(json_object_get(row, "steps"), "role", "ours");
    const json_t *saved_step = find_item(json_object_get(saved, "steps"), "role", "ours");
    double before = get_number(saved, "ours_ms"), now = get_number(row, "ours_ms");
    bool same_work = !saved_step || g_str_equal(get_text(saved, "work"), get_text(row, "work"));

    json_t *against = json_pack("{ss}", "verdict", "not compared");
    if (before > 0 && now > 0 && same_work) {
        double noise = noise_between(step, saved_step, before);
        const char *verdict = now > before + noise   ? "slower"
                              : now < before - noise ? "faster"
                                                     : "same";
        against = json_pack("{ss sf sf}", "verdict", verdict, "saved_ms", before, "allowed_ms",
                            before + noise);
        if (now > before + noise && has_slower_peer(row, saved))
            json_object_set(against, "saved_peer_ms", json_object_get(saved, "peer_ms"));
    }
    json_object_set(row, "against", against);
    return get_text(against, "verdict");
}
