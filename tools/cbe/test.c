// `cbe test`: builds, runs CTest, and sums up under the backend's name.
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "driver.h"
#include "files.h"
#include "result.h"

static void print_line(const char *line, void *context)
{
    (void)context;
    // CTest announces each test twice; the line with its verdict is enough.
    if (!starts_with(trim(line), "Start ") || line[0] != ' ')
        puts(line);
}

static size_t count_of(const char *text, const char *marker)
{
    size_t count = 0;
    for (text = after(text, marker); text; text = after(text, marker))
        count++;
    return count;
}

// CTest writes a missing program down as skipped; only a test that asked to be skipped is.
static Tally tally_junit(const char *xml)
{
    Tally tally = {.passed = count_of(xml, " status=\"run\">"),
                   .skipped = count_of(xml, "<skipped message=\"SKIP_") +
                              count_of(xml, " status=\"disabled\">")};
    tally.failed = count_of(xml, "<testcase ") - tally.passed - tally.skipped;
    return tally;
}

static int run_ctest(const Course *course, const char *chapter, const char *junit)
{
    int lock = lock_take(format("test-%s", course->preset));
    const char *results = format("%s/results.xml", new_scratch_folder());
    Strings words = STRINGS("ctest", "--test-dir", course->folder, "--output-on-failure",
                            "--no-tests=error", "--output-junit", results);
    if (!*environment("CTEST_PARALLEL_LEVEL"))
        strings_extend(&words, STRINGS("--parallel", format("%zu", core_count())));
    if (chapter)
        strings_extend(&words, STRINGS("--label-regex", format("^chapter%s$", chapter)));
    int status = process_stream((Command){.words = words}, print_line, NULL);
    lock_release(lock);

    const char *xml = read_text(results);
    if (junit && *xml)
        write_text(junit, xml);
    Tally tally = tally_junit(xml);
    printf("\nBackend %s: %s.\n", course->backend, show_tally(tally));
    return status != 0 ? EXIT_FAILED : tally_exit_code(tally);
}

int command_test(Arguments arguments)
{
    const char *preset = "auto", *junit = NULL;
    bool sanitize = false;
    const Option options[] = {
        {"--backend", &preset, NULL}, {"--junit", &junit, NULL}, {"--sanitize", NULL, &sanitize}};
    const char *chapter = parse_chapter(parse_arguments(arguments, options, COUNT(options), NULL));
    if (junit)
        require_writable(junit);
    if (sanitize)
        return sanitize_examples(preset, chapter, junit);

    Course course = course_open(preset);
    course_keep_chapter(&course, chapter);
    fprintf(stderr, "Backend %s, because %s\n", course.backend, course.reason);
    if (course_on_gpu(&course) && gpu_is_required())
        course_require_gpu(&course, "this test run");
    course_require_build(&course, chapter ? STRINGS(format("chapter%s", chapter)) : (Strings){0});
    course_unlock(&course);
    return run_ctest(&course, chapter, junit);
}
