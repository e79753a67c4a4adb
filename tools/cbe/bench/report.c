// Shows a benchmark run: as tables in the terminal, and as a page of charts.
#include "bench.h"

#include "base/html.h"
#include "base/terminal.h"

static const char *show_time(const json_t *object, const char *key)
{
    return has_number(object, key) ? show_milliseconds(get_number(object, key)) : "-";
}

static const char *show_speedup(const json_t *row)
{
    return has_number(row, "speedup") ? g_strdup_printf("%.2f×", get_number(row, "speedup")) : "-";
}

static const char *show_share(const json_t *step)
{
    if (!has_number(step, "share_of_copy"))
        return "";
    double percent = 100 * get_number(step, "share_of_copy");
    return g_strdup_printf("%.*f%%", percent < 10, percent);
}

static const char *show_target(const json_t *row)
{
    const char *outcome = !has_number(row, "speedup")                        ? ""
                          : json_is_true(json_object_get(row, "target_met")) ? ", met"
                                                                             : ", not met";
    return g_strdup_printf("%g×%s%s", get_number(row, "target"),
                           has_number(row, "target_ms")
                               ? g_strdup_printf(" and %g ms", get_number(row, "target_ms"))
                               : "",
                           outcome);
}

static const char *show_comparison(const json_t *row)
{
    const json_t *against = json_object_get(row, "against");
    if (!has_number(against, "saved_ms"))
        return get_text(against, "verdict");
    return g_strdup_printf("%s: %s now, %s saved, up to %s is noise", get_text(against, "verdict"),
                           show_time(row, "ours_ms"), show_time(against, "saved_ms"),
                           show_time(against, "allowed_ms"));
}

// How many times as fast a step is as the ladder's first.
static const char *show_gain(const json_t *steps, const json_t *step)
{
    double gain = get_number(json_array_get(steps, 0), "ms") / get_number(step, "ms");
    return g_strdup_printf("%s×", show_figure(gain));
}

static const char *step_label(const json_t *step)
{
    return g_strdup_printf("%s%s", get_text(step, "label"),
                           g_str_equal(get_text(step, "role"), "peer") ? " (peer)" : "");
}

static void print_ladder(const json_t *row)
{
    const json_t *steps = json_object_get(row, "steps");
    GStrvBuilder *table = g_strv_builder_new();
    g_strv_builder_add_many(
        table, g_strdup_printf("%s: %s", get_text(row, "name"), get_text(row, "work")), "time",
        "gain", "rate", *show_share(json_array_get(steps, 0)) ? "of copy" : "", NULL);
    JSON_EACH (step, steps) {
        g_strv_builder_add_many(table, g_strdup_printf("  %-40s", step_label(step)),
                                show_time(step, "ms"), show_gain(steps, step),
                                get_text(step, "rate"), show_share(step), NULL);
    }
    putchar('\n');
    table_print(table, "lrrrr");
    JSON_EACH (step, json_object_get(row, "left_out"))
        printf("  left out, %s\n", json_string_value(step));
    if (*get_text(row, "reason"))
        printf("  %s: %s\n", get_text(row, "status"), get_text(row, "reason"));
}

static void print_slower_peers(const json_t *rows)
{
    JSON_EACH (row, rows) {
        const json_t *against = json_object_get(row, "against");
        if (has_number(against, "saved_peer_ms"))
            printf("\n%s: its peer is slower too (%s now, %s saved), so the machine may be busy.\n",
                   get_text(row, "name"), show_time(row, "peer_ms"),
                   show_time(against, "saved_peer_ms"));
    }
}

void print_bench(const json_t *run)
{
    printf("%s copies its own memory at %s GB/s: the limit for one pass over the data.\n",
           get_text(run, "device"), show_figure(get_number(run, "copy_gb_per_s")));
    const json_t *rows = json_object_get(run, "rows");
    GStrvBuilder *summary = g_strv_builder_new();
    g_strv_builder_add_many(summary, "row", "result", "ours", "peer", "speed-up", "H100 target",
                            "against", NULL);
    GStrvBuilder *comparison = g_strv_builder_new();
    g_strv_builder_add_many(comparison, "row", "beside the saved run", NULL);
    JSON_EACH (row, rows) {
        print_ladder(row);
        g_strv_builder_add_many(summary, get_text(row, "name"), get_text(row, "status"),
                                show_time(row, "ours_ms"), show_time(row, "peer_ms"),
                                show_speedup(row), show_target(row), get_text(row, "peer"), NULL);
        g_strv_builder_add_many(comparison, get_text(row, "name"), show_comparison(row), NULL);
    }
    putchar('\n');
    table_print(summary, "llrrrll");
    if (json_object_get(json_array_get(rows, 0), "against")) {
        putchar('\n');
        table_print(comparison, "ll");
        print_slower_peers(rows);
    }
}

static void add_overview(GString *page, const json_t *rows)
{
    markup_add(page, "<article><h4>Speed-up over the peer <small>longer is better; green meets the "
                     "target set for an H100</small></h4><table>\n");
    double most = 0;
    JSON_EACH (row, rows)
        most = MAX(most, get_number(row, "speedup"));
    JSON_EACH (row, rows) {
        page_bar(page, get_text(row, "name"), most > 0 ? get_number(row, "speedup") / most : 0,
                 json_is_true(json_object_get(row, "target_met")) ? "ours" : "peer",
                 has_number(row, "speedup")
                     ? g_strdup_printf("%s (target %s)", show_speedup(row), show_target(row))
                     : get_text(row, "status"));
    }
    markup_add(page, "</table></article>\n");
}

static void add_ladder(GString *page, const json_t *row)
{
    const char *status = get_text(row, "status");
    markup_add(page,
               "<article><div class=\"title\"><h3>%s</h3><span class=\"badge %s\">%s</span>"
               "<span class=\"kind\">%s</span></div>\n",
               get_text(row, "name"), status, status, get_text(row, "work"));
    if (has_number(row, "speedup"))
        markup_add(page, "<p class=\"summary\">%s the speed of %s.</p>\n", show_speedup(row),
                   get_text(row, "peer"));
    else
        markup_add(page, "<p class=\"reason %s\">%s</p>\n", status, get_text(row, "reason"));

    const json_t *steps = json_object_get(row, "steps");
    double quickest = G_MAXDOUBLE;
    JSON_EACH (step, steps)
        quickest = MIN(quickest, get_number(step, "ms"));
    GString *commands = g_string_new("");
    markup_add(page, "<h4>Speed <small>longer is faster</small></h4><table>\n");
    JSON_EACH (step, steps) {
        const char *share =
            *show_share(step) ? g_strdup_printf(" · %s of copy", show_share(step)) : "";
        page_bar(
            page, step_label(step), quickest / get_number(step, "ms"), get_text(step, "role"),
            g_strdup_printf("%s · %s%s", show_time(step, "ms"), show_gain(steps, step), share));
        const char *line = g_strconcat(get_text(step, "command"), "\n", NULL);
        if (!g_str_has_suffix(commands->str, line))
            g_string_append(commands, line);
    }
    markup_add(page, "</table>\n<p class=\"note\">%s</p>\n", show_comparison(row));
    JSON_EACH (step, json_object_get(row, "left_out"))
        markup_add(page, "<p class=\"note\">Left out, %s</p>\n", json_string_value(step));
    markup_add(page, "<details><summary>Commands</summary><pre>%s</pre></details></article>\n",
               commands->str);
}

const char *bench_page(const json_t *run)
{
    GString *page = page_begin("From plain kernels to tuned ones");
    markup_add(
        page,
        "<header><div><h1>From plain kernels to tuned ones</h1>\n<p>Backend <b>%s</b> on %s. "
        "Each time is a median, from a run whose result was checked.</p>\n"
        "<p class=\"totals\"><span><b>%s</b> GB/s copy bandwidth: the limit for one pass over "
        "the data</span></p></div></header>\n<main>\n",
        get_text(run, "backend"), get_text(run, "device"),
        show_figure(get_number(run, "copy_gb_per_s")));
    const json_t *rows = json_object_get(run, "rows");
    add_overview(page, rows);
    JSON_EACH (row, rows)
        add_ladder(page, row);
    markup_add(page, "</main>\n");
    return page_end(page);
}
