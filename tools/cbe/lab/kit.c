// Keeping the kit up to date. A student checks often, so CMake runs only if a source has changed.
#include "kit.h"

#include "course.h"
#include "folders.h"

static uint64_t hash_sources(void)
{
    uint64_t hash = 0;
    Strings folders =
        STRINGS(root_path("common"), root_path("tools/sim"), root_path("tools/support"));
    for (size_t i = 0; i < folders.count; i++) {
        Strings files = list_tree(folders.items[i]);
        for (size_t k = 0; k < files.count; k++)
            hash = hash_age(hash, path_in(folders.items[i], files.items[k]));
    }
    return hash;
}

static Strings values_of(Strings lines, const char *key)
{
    Strings values = {0};
    for (size_t i = 0; i < lines.count; i++)
        if (starts_with(lines.items[i], format("%s=", key)))
            strings_add(&values, after(lines.items[i], "="));
    return values;
}

// The driver is NULL if the list, or a file that it names, is missing.
static Kit read_kit(const char *path)
{
    Strings lines = split_lines(read_text(path));
    Kit kit = {.driver = join(values_of(lines, "driver"), ""),
               .runtime = join(values_of(lines, "runtime"), ""),
               .c_compiler = join(values_of(lines, "c_compiler"), ""),
               .cxx_compiler = join(values_of(lines, "cxx_compiler"), ""),
               .libraries = values_of(lines, "library")};
    Strings files = STRINGS(kit.driver, kit.runtime, kit.c_compiler, kit.cxx_compiler);
    strings_extend(&files, kit.libraries);
    for (size_t i = 0; i < files.count; i++) {
        kit.hash = hash_age(kit.hash, files.items[i]);
        if (!is_file(files.items[i]) || !strings_contain(lines, "schema=1"))
            kit.driver = NULL;
    }
    return kit;
}

Kit kit_prepare(void)
{
    const char *given = environment("CBE_LAB_KIT"), *stamp = build_path("sim/lab_kit.stamp");
    const char *path = *given ? given : build_path("sim/lab_kit.txt");
    uint64_t sources = hash_sources();
    Kit kit = read_kit(path);
    if (!*given && (!kit.driver || !equal(read_text(stamp), show_hash(sources ^ kit.hash)))) {
        Course course = course_open("sim");
        course_require_build(&course, STRINGS("lab_kit"));
        kit = read_kit(path);
        write_text(stamp, show_hash(sources ^ kit.hash));
        course_unlock(&course);
    }
    if (!kit.driver)
        stop(EXIT_FAILED, "%s, or a file that it names, is missing or of another version", path);
    kit.hash ^= sources; // the headers, which no library shows
    return kit;
}
