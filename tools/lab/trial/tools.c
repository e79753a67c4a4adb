// Choosing the compilers, proving that they work, and building with them: see tools.h. A machine
// whose compiler is broken must stop the command, not give a class its zeros.
#include "tools.h"

#include <errno.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/course.h"
#include "base/driver.h"
#include "base/toolkit.h"
#include "blame.h"
#include "lab/files/fingerprint.h"
#include "lab/files/folders.h"
#include "model.h"
#include "template.h"

// The compute capability that the simulator stands for.
enum { SIMULATED_CAPABILITY = 90 };

// The newest architecture that nvcc knows, up to this compute capability. NULL if it knows none.
static const char *newest_architecture(const char *nvcc, int capability)
{
    const char *newest = NULL;
    for (GStrv known = nvcc_architectures(nvcc); *known && atoi(*known) <= capability; known++)
        newest = g_strconcat("sm_", *known, NULL);
    return newest;
}

bool needs_newer_gpu(const Tools *tools, const Answer *answer)
{
    Tools newer = *tools;
    newer.on_gpu = false;
    newer.architecture = newest_architecture(tools->nvcc, SIMULATED_CAPABILITY);
    return tools->on_gpu && probe_driver().gpus[0].capability < SIMULATED_CAPABILITY &&
           build_answer(&newer, WITH_NVCC, answer, new_scratch_folder()).status == 0;
}

// NULL if programs can be built here, else what went wrong. A success is remembered.
static const char *why_broken(const Tools *tools, Build build)
{
    GString *version = g_string_new(tools->kit.version);
    g_string_append_printf(version, "%d %d %ld", build, tools->sandbox.on, (long)tools->user);
    for (GSList *folder = tools->sandbox.system; folder; folder = folder->next)
        g_string_append(version, folder->data);
    const char *proof = kept_path(version->str, "works");
    if (g_file_test(proof, G_FILE_TEST_EXISTS))
        return NULL;
    Outcome outcome = try_known_good_program(tools, build);
    if (outcome.status == NOT_ITS_FAULT || names_machine_trouble(outcome.errors))
        outcome = try_known_good_program(tools, build);
    if (outcome.status != 0)
        return outcome.trouble ? outcome.trouble : shorten(g_strstrip(outcome.errors), 600);
    write_text(proof, "");
    return NULL;
}

// The checker misses some local variables that are never set, such as most of those on the
// host, and such an answer is often right by luck. So each starts as garbage. gcc 11, which
// Gradescope has, lacks the usual flag: kit/spoil_stack.c then does its work.
static const char *choose_spoiling(const char *compiler)
{
    for (GStrv flags = STRV("-ftrivial-auto-var-init=pattern",
                            "-fprofile -mfentry -mfentry-name=lab_spoil_stack");
         *flags; flags++) {
        const char *flag = capture("(\\S+)$", *flags);
        Command command = {.words = STRV(compiler, flag, "-E", "-x", "c++", "/dev/null"),
                           .folder = new_scratch_folder()};
        if (!strstr(guard_run(command, COMPILE_LIMITS(0)).errors, flag))
            return *flags;
    }
    return NULL;
}

static void choose_sandbox(Tools *tools, const Choices *choices)
{
    const char *why = choices->no_sandbox ? "" : why_no_sandbox(&tools->sandbox);
    if (!why && (why = why_broken(tools, FOR_CHECKER)))
        why = g_strdup_printf("the compiler does not work under bubblewrap (%s); "
                              "CBE_SANDBOX_PATHS=A:B shows it more folders",
                              why);
    tools->sandbox.on = !why;
    const char *broken = why ? why_broken(tools, FOR_CHECKER) : NULL;
    if (broken)
        stop(EXIT_FAILED, "no program can be built for the checker (%s): " SEE_DOCTOR, broken);
    if (why && choices->needs_sandbox && !choices->no_sandbox)
        stop(EXIT_USAGE,
             "submissions are untrusted code, and there is no sandbox for them: %s.\n"
             "With --no-sandbox they run with all your rights: use it only in a container or "
             "virtual machine that you can throw away.",
             why);
}

static void choose_nvcc(Tools *tools)
{
    const char *broken = tools->nvcc ? why_broken(tools, WITH_NVCC) : NULL;
    if (broken && tools->on_gpu)
        stop(EXIT_FAILED, "no program can be built and run on the GPU%s (%s): " SEE_DOCTOR,
             tools->sandbox.on ? " under bubblewrap" : "", broken);
    if (broken || !tools->nvcc)
        tools->why_no_nvcc = broken ? g_strdup_printf("nvcc does not work here (%s)", broken)
                                    : "nvcc is not installed here";
    tools->nvcc = broken ? NULL : tools->nvcc;
}

// The newest architecture of the toolkit that the GPU can run, or NULL for the checker alone.
static const char *gpu_architecture(const char *backend, const char *nvcc)
{
    if (!backend || STRV_CONTAINS(STRV("check", "sim"), backend))
        return NULL;
    if (!STRV_CONTAINS(STRV("gpu", "auto"), backend))
        stop(EXIT_USAGE, "a lab's backend is check (the default), gpu or auto, not '%s'", backend);
    const char *why = nvcc ? why_no_gpu() : "nvcc was not found", *chosen = NULL;
    if (!why)
        chosen = newest_architecture(nvcc, probe_driver().gpus[0].capability);
    if (!chosen && (g_str_equal(backend, "gpu") || gpu_is_required()))
        stop(gpu_is_required() ? EXIT_FAILED : EXIT_SKIPPED, "%s--backend gpu needs a GPU, but %s",
             gpu_is_required() ? "" : "skipped: ", why ? why : "this one is too old for nvcc");
    return chosen;
}

static uid_t choose_user(const Choices *choices)
{
    if (!choices->user)
        return 0;
    const struct passwd *user = getpwnam(choices->user);
    if (!choices->no_sandbox || geteuid() != 0)
        stop(EXIT_USAGE, "--user is for root, together with --no-sandbox");
    if (!user || !user->pw_uid)
        stop(EXIT_USAGE, "--user: there is no ordinary user '%s'", choices->user);
    return user->pw_uid;
}

static GSList *with_paths(GSList *list, GStrv paths)
{
    while (paths && *paths)
        list = g_slist_append(list, *paths++);
    return list;
}

static Sandbox plan_sandbox(const Tools *tools, const Lab *lab, const Choices *choices)
{
    Sandbox sandbox = sandbox_new();
    sandbox.gpu = tools->on_gpu;
    sandbox.hidden = with_paths(
        with_paths(NULL, choices->hidden),
        STRV(root_path(""), build_path(""), g_path_get_dirname(lab->folder), choices->data));
    sandbox.visible = with_paths(NULL, STRV(root_path("common"), root_path("tools/lab/kit"),
                                            root_path("tools/sim/include"), tools->kit.driver,
                                            tools->kit.runtime, tools->kit.fast_runtime));
    sandbox_add_program(&sandbox, tools->kit.cxx_compiler);
    sandbox_add_program(&sandbox, tools->nvcc);
    if (setting("CUDAHOSTCXX"))
        sandbox_add_program(&sandbox, g_find_program_in_path(setting("CUDAHOSTCXX")));
    for (GStrv library = tools->kit.libraries; library && *library; library++) {
        if (g_str_has_prefix(g_path_get_basename(*library), "libcbe_"))
            sandbox.visible = g_slist_append(sandbox.visible, *library);
        else
            sandbox_add_program(&sandbox, *library);
    }
    return sandbox;
}

// Runs a compiler on a lab's own file, unless its result is kept already, and returns this
// command's own copy, which is `name` in the folder. `words` lacks -o.
static char *build_part(const Tools *tools, const Lab *lab, const char *name, GStrvBuilder *words,
                        const char *folder)
{
    const char *code = show_fingerprint(lab_code_fingerprint(lab));
    const char *kept = kept_path(g_strconcat(tools->kit.version, code, NULL), name);
    char *own = g_build_filename(folder, name, NULL), *bytes;
    gsize count;
    if (g_file_get_contents(kept, &bytes, &count, NULL)) {
        write_file(own, bytes, count);
    } else {
        g_strv_builder_add_many(words, "-o", name, NULL);
        Command command = {.words = g_strv_builder_end(words), .folder = folder};
        Outcome outcome = guard_run(command, COMPILE_LIMITS(0));
        if (outcome.status != 0)
            stop(EXIT_USAGE, "the lab in %s does not build:\n%s", lab->folder,
                 outcome.trouble ? outcome.trouble : g_strstrip(outcome.errors));
        mode_t usual = umask(077); // under --user, an answer must not get at a judge
        copy_into(g_path_get_dirname(kept), g_path_get_basename(kept), own);
        umask(usual);
        drop_stale_parts();
    }
    if (chmod(own, g_str_has_suffix(name, ".o") ? 0644 : 0700) != 0)
        stop(EXIT_USAGE, "cannot write %s: %s", own, strerror(errno));
    return own;
}

static void build_runner(Tools *tools, const Lab *lab, Build build, const char *folder)
{
    GStrvBuilder *words = cuda_compiler(tools, build, folder);
    g_strv_builder_add_many(words, "-c", "runner.cu", NULL);
    char *path = build_part(
        tools, lab, STRV("runner.o", "fast-runner.o", "gpu-runner.o", "ptx-runner.o")[build], words,
        folder);
    tools->sandbox.visible = g_slist_append(tools->sandbox.visible, path);
    tools->runners[build] = path;
}

static void build_parts(Tools *tools, const Lab *lab)
{
    const char *folder = new_scratch_folder();
    for (GStrv name = lab_files(lab, FOR_STUDENTS); *name; name++)
        write_new_file(g_build_filename(folder, *name, NULL), read_as_utf8(lab_file(lab, *name)));
    GStrvBuilder *judge = compiler_with_headers(tools->kit.c_compiler, folder);
    g_strv_builder_add_many(judge, "-std=gnu11", "-O2", "-ffp-contract=off", "judge.c", NULL);
    g_strv_builder_addv(judge, (const char **)tools->kit.libraries);
    g_strv_builder_add_many(judge, "-lm", "-ldl", NULL);
    tools->judge = build_part(tools, lab, "judge", judge, folder);
    build_runner(tools, lab, FOR_CHECKER, folder);
    if (tools->on_gpu || lab->has_large_case)
        build_runner(tools, lab, tools->on_gpu ? WITH_NVCC : FOR_SPEED, folder);
    if (tools->model)
        build_runner(tools, lab, FOR_PTX, folder);
}

static void choose_compiler(Tools *tools, const Choices *choices)
{
    if (choices->compiler && !g_find_program_in_path(choices->compiler))
        stop(EXIT_USAGE, "--compiler: there is no program '%s'", choices->compiler);
    tools->kit = kit_prepare();
    catch_interrupts();
    if (choices->compiler)
        tools->kit.cxx_compiler = absolute_path(g_find_program_in_path(choices->compiler));
    tools->spoil_locals = choose_spoiling(tools->kit.cxx_compiler);
    tools->kit.version =
        g_strconcat(tools->kit.version, file_version(tools->kit.cxx_compiler), NULL);
}

static bool chooses_ptx(const Program *program, const char *backend)
{
    if (backend && !STRV_CONTAINS(STRV("check", "sim", "ptx"), backend))
        stop(EXIT_USAGE, "a whole program's backend is check (the source engine) or ptx, not '%s'",
             backend);
    return backend ? g_str_equal(backend, "ptx") : program->on_ptx;
}

static Tools prepare_for_program(const Lab *lab, const Choices *choices)
{
    Tools tools = {.user = choose_user(choices),
                   .program = lab->program,
                   .on_ptx = chooses_ptx(lab->program, choices->backend)};
    if (tools.on_ptx && choices->compiler)
        stop(EXIT_USAGE,
             "--compiler is for the source engine, and this lab runs on the PTX engine");
    const char *toolkit;
    if (tools.on_ptx) {
        toolkit = ptx_toolkit("sim_check_toolkit");
        tools.nvcc = realpath(g_build_filename(toolkit, "real_nvcc", NULL), NULL);
        tools.kit.version = toolkit_version(toolkit);
        catch_interrupts();
    } else {
        choose_compiler(&tools, choices);
        toolkit = source_toolkit();
    }
    tools.environment = toolkit_environment(&tools, toolkit);
    tools.sandbox = plan_sandbox(&tools, lab, choices);
    tools.sandbox.visible = g_slist_append(tools.sandbox.visible, (char *)toolkit);
    choose_sandbox(&tools, choices);
    tools.template = prepare_template(&tools);
    return tools;
}

Tools tools_prepare(const Lab *lab, const Choices *choices)
{
    if (lab->program)
        return prepare_for_program(lab, choices);
    Tools tools = {.nvcc = find_nvcc(), .user = choose_user(choices)};
    tools.nvcc = tools.nvcc ? realpath(tools.nvcc, NULL) : NULL;
    tools.architecture = gpu_architecture(choices->backend, tools.nvcc);
    tools.on_gpu = tools.architecture;
    // Left to itself, nvcc compiles for its oldest GPU, which lacks much that the simulator has.
    if (tools.nvcc && !tools.on_gpu)
        tools.architecture = newest_architecture(tools.nvcc, SIMULATED_CAPABILITY);
    tools.architecture = tools.architecture ? tools.architecture : "sm_90";
    choose_compiler(&tools, choices);
    const char *host = setting("CUDAHOSTCXX") ? setting("CUDAHOSTCXX") : "";
    tools.kit.version = g_strconcat(tools.kit.version, host, tools.architecture,
                                    tools.on_gpu ? "gpu" : "", file_version(tools.nvcc), NULL);
    tools.sandbox = plan_sandbox(&tools, lab, choices);
    choose_sandbox(&tools, choices);
    choose_nvcc(&tools);
    choose_model(&tools, lab, !choices->no_tiers && !choices->data);
    build_parts(&tools, lab);
    return tools;
}

const char *backend_of(const Tools *tools)
{
    return tools->on_gpu ? "gpu" : tools->on_ptx ? "ptx" : "check";
}
