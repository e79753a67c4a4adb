// Gathers the doctor's facts. Nothing here judges, and nothing here stops the program: whatever
// is missing or broken is simply one more fact.
#include "doctor.h"

#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#ifdef __GLIBC__
#include <gnu/libc-version.h>
#endif

#include "files.h"
#include "json.h"
#include "process.h"
#include "terminal.h"
#include "toolkit.h"

static const char *if_set(const char *name)
{
    return *environment(name) ? environment(name) : NULL;
}

static int number_after(const char *text, const char *marker)
{
    return after(text, marker) ? atoi(after(text, marker)) : 0;
}

static const char *version_at(const char *text)
{
    size_t length = text ? strspn(text, "0123456789.") : 0;
    return length ? format("%.*s", (int)length, text) : NULL;
}

// The nvcc on PATH is often a script that starts the real one, which knows where it is.
static const char *toolkit_home(const char *nvcc)
{
    const char *steps = process_ask(STRINGS(nvcc, "--dryrun", "-E", "-x", "cu", "/dev/null"));
    const char *here = after(steps, "_HERE_=");
    here = here ? real_path(format("%.*s", (int)strcspn(here, "\n"), here)) : NULL;
    return folder_name(here ? here : folder_name(real_path(nvcc)));
}

static Toolkit probe_toolkit(const char *nvcc)
{
    const char *on_path = find_program("nvcc");
    Toolkit toolkit = {.nvcc = nvcc,
                       .home = toolkit_home(nvcc),
                       .on_path = on_path && equal(real_path(on_path), real_path(nvcc))};
    const char *release = after(process_ask(STRINGS(nvcc, "--version")), "release ");
    if (!release)
        return toolkit;
    toolkit.version = 1000 * atoi(release) + 10 * number_after(release, ".");
    toolkit.architectures = nvcc_architectures(nvcc);

    // The toolkit states its limits on the host compiler in this header.
    const char *limits = read_text(format("%s/include/crt/host_config.h", toolkit.home));
    toolkit.newest_gcc = number_after(limits, "gcc versions later than ");
    int refused_clang = number_after(limits, "clang version must be less than ");
    toolkit.newest_clang = refused_clang ? refused_clang - 1 : 0;
    return toolkit;
}

static void probe_toolkits(Facts *facts)
{
    Strings found = find_every_nvcc();
    if (!found.count)
        return;
    facts->toolkit = probe_toolkit(found.items[0]);
    facts->other_toolkits = allocate(found.count * sizeof(Toolkit));
    Strings homes = STRINGS(facts->toolkit.home);
    for (size_t i = 1; i < found.count; i++) {
        Toolkit other = probe_toolkit(found.items[i]);
        if (!strings_contain(homes, other.home))
            facts->other_toolkits[facts->other_count++] = other;
        strings_add(&homes, other.home);
    }
}

static Compiler probe_compiler(void)
{
    Strings names = STRINGS(environment("CUDAHOSTCXX"), environment("NVCC_CCBIN"), "g++", "c++");
    Compiler compiler = {.chosen = if_set("CUDAHOSTCXX") != NULL};
    for (size_t i = 0; i < names.count && !compiler.path; i++)
        compiler.path = find_program(names.items[i]);
    if (!compiler.path)
        return compiler;
    const char *banner = process_ask(STRINGS(compiler.path, "--version"));
    compiler.family = strstr(banner, "clang")                      ? "clang"
                      : strstr(banner, "Free Software Foundation") ? "gcc"
                                                                   : "unknown";
    compiler.version =
        version_at(process_ask(STRINGS(compiler.path, "-dumpfullversion", "-dumpversion")));
    return compiler;
}

static void probe_cards(Facts *facts)
{
    Strings devices = find_files("/sys/bus/pci/devices/*");
    for (size_t i = 0; i < devices.count; i++) {
        if (!starts_with(read_text(format("%s/class", devices.items[i])), "0x03")) // graphics
            continue;
        const char *vendor = read_text(format("%s/vendor", devices.items[i]));
        facts->nvidia_card |= starts_with(vendor, "0x10de");
        facts->display.other_graphics |= !starts_with(vendor, "0x10de");
    }
    const char *smi = find_program("nvidia-smi");
    smi = smi ? smi : find_program("/usr/lib/wsl/lib/nvidia-smi");
    if (smi) {
        facts->nvidia_smi =
            process_ask(STRINGS(smi, "--query-gpu=driver_version", "--format=csv,noheader"));
        facts->driver_release = version_at(facts->nvidia_smi);
    }
}

static void probe_system(Facts *facts)
{
    struct utsname system;
    if (uname(&system) == 0 && strstr(system.release, "icrosoft"))
        facts->wsl = strstr(system.release, "Microsoft") ? 1 : 2; // only WSL 1 has the capital
#ifdef __GLIBC__
    facts->glibc = gnu_get_libc_version();
#endif
    facts->display.x11 = if_set("DISPLAY");
    facts->display.wayland = if_set("WAYLAND_DISPLAY");
    facts->display.over_ssh = if_set("SSH_CONNECTION") != NULL;
    facts->visible_devices = getenv("CUDA_VISIBLE_DEVICES"); // set but empty hides every GPU
    facts->forced_architectures = if_set("CUDAARCHS");
    facts->gpu_required = gpu_is_required();
    const char *home = if_set("CUDA_HOME") ? if_set("CUDA_HOME") : if_set("CUDA_PATH");
    const char *nvcc = home ? real_path(format("%s/bin/nvcc", home)) : NULL;
    if (home && facts->toolkit.nvcc && !(nvcc && equal(toolkit_home(nvcc), facts->toolkit.home)))
        facts->cuda_home = home;
}

static Trial attempt(Strings words, const char *folder, Stage failure, Stage success)
{
    Outcome outcome = process_run((Command){
        .words = words, .folder = folder, .environment = STRINGS("LC_ALL=C"), .time_limit = 300});
    return (Trial){
        outcome.status == 0 ? success : failure,
        format("%s%s%s", outcome.output, outcome.errors, outcome.trouble ? outcome.trouble : "")};
}

// Uses the very flags that the doctor goes on to recommend.
static Trial try_gpu(const Facts *facts)
{
    const char *folder = new_scratch_folder();
    write_text(format("%s/trial.cu", folder), read_text(root_path("tools/cbe/trial.cu")));
    Strings words = nvcc_words(facts);
    words.items[0] = facts->toolkit.nvcc;
    strings_extend(&words, STRINGS("trial.cu", "-o", "trial"));
    Trial trial = attempt(words, folder, DID_NOT_COMPILE, ONLY_COMPILED);
    if (trial.stage == ONLY_COMPILED && facts->driver.gpu_count)
        trial = attempt(STRINGS("./trial"), folder, RAN_WRONGLY, RAN);
    return trial;
}

static Strings self_with(Strings self, Strings arguments)
{
    Strings words = strings_from(self.items);
    strings_extend(&words, arguments);
    return words;
}

// The choice is CMake's, so ask it, in a process whose failure we survive.
static void probe_backend(Facts *facts, Strings self)
{
    Outcome outcome = process_run((Command){.words = self_with(self, STRINGS("list", "--json"))});
    json_t *listing = parse_json(outcome.output, NULL);
    facts->backend = listing ? get_text(listing, "backend") : NULL;
    facts->backend_reason = listing ? get_text(listing, "reason") : outcome.errors;
}

Facts probe_machine(Strings self)
{
    progress("Looking at the driver, the toolkit and the compiler ...");
    Facts facts = {.driver = probe_driver(), .compiler = probe_compiler()};
    probe_toolkits(&facts);
    probe_cards(&facts);
    probe_system(&facts);
    if (facts.toolkit.version) {
        progress("Compiling a tiny kernel with nvcc ...");
        facts.gpu_trial = try_gpu(&facts);
    }
    progress("Configuring the course ...");
    probe_backend(&facts, self);
    if (facts.backend && !equal(facts.backend, "gpu")) {
        progress("Running a tiny kernel on the simulator ...");
        Strings words = self_with(self, STRINGS("run", root_path("tools/cbe/trial.cu")));
        facts.simulator_trial = attempt(words, NULL, RAN_WRONGLY, RAN);
    }
    progress_clear();
    return facts;
}
