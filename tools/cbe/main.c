// The course command. The script `cbe` starts it with the course's folder, the build folder and
// the user's words. It runs CMake and the examples as processes, and needs no CUDA itself.
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "commands.h"
#include "files.h"
#include "json.h"

#define BACKEND_HELP                                                                               \
    "  --backend NAME   auto (the default), gpu, sim, check, or any other CMake preset\n"
#define CHAPTER_HELP "  CHAPTER          only this chapter: 3, 03 or chapter03\n"
#define JSON_HELP "  --json           print one line of JSON instead\n"

typedef struct {
    const char *name;
    int (*run)(Arguments arguments);
    const char *usage, *summary, *options;
} Entry;

static const Entry commands[] = {
    {"tour", command_tour, "[CHAPTER]", "build, run and check every example, and write a page",
     CHAPTER_HELP BACKEND_HELP
     "  --timeout S      give up on an example after S seconds (300)\n" JSON_HELP},
    {"list", command_list, "[CHAPTER]", "name the examples", CHAPTER_HELP BACKEND_HELP JSON_HELP},
    {"run", command_run, "NAME|FILE.cu [FLAG...]", "build and run an example or a file of your own",
     BACKEND_HELP "                   (it goes before NAME)\n"
                  "  FLAG...          go to the program: try `cbe run dot --help`\n"},
    {"test", command_test, "[CHAPTER]", "run all tests that can run here",
     CHAPTER_HELP BACKEND_HELP
     "  --junit FILE     also write the results as JUnit XML\n"
     "  --sanitize       instead, run the examples under compute-sanitizer (needs a GPU)\n"},
    {"cc", command_cc, "FILE.cu... -o EXE", "build any CUDA program for the simulator",
     "  --check          build it for the checker, which explains bugs\n"
     "  and the usual nvcc flags: -I -D -l -L -O -g -c -std; -arch and the like are ignored\n"},
    {"doctor", command_doctor, "", "what is installed, what does not fit, and what to do",
     JSON_HELP},
    {"inspect", command_inspect, "NAME|FILE.cu",
     "each kernel's registers, shared memory and spills",
     "  --ptx            also its PTX, under the source lines\n"
     "  --sass           also its machine code (needs nvdisasm)\n"
     "  --kernel TEXT    only kernels with TEXT in their names\n"
     "  --arch sm_NN     compile for this GPU, not the one present\n" JSON_HELP
     "  -- FLAG...       go to nvcc: -G, --use_fast_math, -maxrregcount=32, -I, -D\n"},
    {"profile", command_profile, "NAME|FILE.cu [FLAG...]",
     "memory traffic by source line, with no GPU",
     "  --lines N        show each kernel's N worst lines (10)\n" JSON_HELP
     "  FLAG...          go to the program; the options above go before NAME\n"},
    {"bench", command_bench, "[ROW]", "time the tuned examples beside their peers, on a GPU",
     "  ROW              only this row (heat), or these rows (dot)\n" BACKEND_HELP
     "  --save FILE      keep the result\n"
     "  --against FILE   exit 1 if a row is slower than in FILE, beyond the noise\n" JSON_HELP},
    {"lab", command_lab, "ACTION [NAME] [FILE]", "exercises: list, start, check, watch, hint",
     "  list               the labs, and how far you are\n"
     "  start NAME         show the task, and copy its starter to lab-work/NAME.cu\n"
     "  check NAME [FILE]  mark your answer; exit 0 for full marks\n"
     "  watch NAME [FILE]  check again whenever you save it\n"
     "  hint NAME          show the next hint\n"
     "  run NAME [FILE] -- -i IN,IN -o OUT [-e EXPECTED]   run it on files of your own\n"
     "  new NAME           start a lab of your own, in my-labs/ or --labs DIR\n"
     "  export [NAME]      write a handout without solutions\n\n"
     "  --labs DIR         an instructor's labs, in place of the course's\n"
     "  --backend gpu      also check the results on the GPU, and time them\n"
     "  --seed N           other cases\n"
     "  --data DIR         check on a course's data sets, in libwb's formats\n"
     "  --compiler CXX     build answers with this C++ compiler\n"
     "  --no-sandbox       do without bubblewrap, also where it works\n"
     "  --json             list and check print one line of JSON instead\n"
     "  --out PATH         where export writes: a folder, or FILE.zip\n"
     "  --gradescope NAME  export writes that lab's autograder instead\n"},
    {"grade", command_grade, "NAME DIR --out RESULTS", "mark a folder of answers to a lab",
     "  DIR              holds ID.cu, or a folder ID/, for each student\n"
     "  --out RESULTS    gets grades.csv and a page a student; a second run goes on there\n"
     "  --seed N         cases that students have not seen\n"
     "  --labs DIR       an instructor's labs, in place of the course's\n"
     "  --jobs N         mark N at a time (one for each core)\n"
     "  --shard K/N      mark only the Kth of N shares; --merge then writes grades.csv\n"
     "  --dry-run        only build what is shared, and count the submissions\n"
     "  --backend gpu    also check the results on the GPU, and time them\n"
     "  --compiler CXX   build answers with this C++ compiler\n"
     "  --no-sandbox     run strangers' code without bubblewrap\n"
     "  --user NAME      for root with --no-sandbox: run it as this user\n"},
};

static void print_overview(FILE *stream)
{
    fputs("usage: cbe COMMAND [OPTION...]\n\n", stream);
    for (const Entry *entry = commands; entry < commands + COUNT(commands); entry++)
        fprintf(stream, "  %-31s %s\n", format("%s %s", entry->name, entry->usage), entry->summary);
    fputs("\nStart with `cbe tour`. `cbe help COMMAND` lists a command's options.\n", stream);
}

static const Entry *find_command(const char *name)
{
    const char *hint = "`cbe help` lists them";
    for (const Entry *entry = commands; entry < commands + COUNT(commands); entry++) {
        if (equal(name, entry->name))
            return entry;
        if (is_near(name, entry->name))
            hint = format("did you mean %s?", entry->name);
    }
    if (starts_with(name, "--backend"))
        hint = "--backend goes right after the command's name";
    stop(EXIT_USAGE, "there is no command '%s': %s", name, hint);
}

static const char *help_text(const Entry *entry)
{
    return format("usage: cbe %s [OPTION...] %s\n%s\n\n%s", entry->name, entry->usage,
                  entry->summary, entry->options);
}

static int dispatch(Strings self, Strings words)
{
    if (!words.count) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (strings_contain(STRINGS("help", "--help", "-h"), words.items[0])) {
        if (words.count > 1)
            fputs(help_text(find_command(words.items[1])), stdout);
        else
            print_overview(stdout);
        return EXIT_PASSED;
    }
    const Entry *entry = find_command(words.items[0]);
    return entry->run(
        (Arguments){entry->name, help_text(entry), strings_from(words.items + 1), self});
}

int main(int argc, char **argv)
{
    stop_prefix = "cbe: ";
    if (argc < 3)
        stop(EXIT_USAGE, "start this program through the script `cbe` in the course's folder");
    json_start();
    set_folders(argv[1], argv[2]);
    setvbuf(stdout, NULL, _IOLBF, 0); // keeps results and progress in order in a shared log
    int code =
        dispatch(STRINGS(argv[0], argv[1], argv[2]), strings_from((const char *const *)argv + 3));
    if (fflush(stdout) != 0 || ferror(stdout))
        stop(EXIT_USAGE, "cannot write to standard output: %s", strerror(errno));
    return code;
}
