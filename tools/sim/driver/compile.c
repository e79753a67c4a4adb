// The steps for a .cu file: preprocess it, rewrite its tokens, and compile the result as C++.
// Preprocessing first means that launches in headers and macros need no special care.
#include "compile.h"
#include "reading.h"
#include "rewrite.h"
#include "steps.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *path;
    bool is_clang, is_x86, is_linux;
} Compiler;

static Compiler identify(const char *path)
{
    const char *macros = output_of(STRINGS(path, "-dM", "-E", "-x", "c", "/dev/null"));
    return (Compiler){path, strstr(macros, "__clang__"), strstr(macros, "__x86_64__"),
                      strstr(macros, "__linux__")};
}

static bool cpu_has_fma(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("fma");
#else
    return false;
#endif
}

static void add_flags(Strings *command, const char *flags)
{
    strings_extend(command, split_at(flags, " "));
}

// The compiler with the flags that every step shares.
static Strings start_command(const Options *options, const Compiler *compiler, bool is_c)
{
    Strings command = {0};
    strings_add(&command, compiler->path);
    if (!is_c)
        strings_add(&command, format("-std=%s", options->standard));
    if (!options->has_level && !options->debug)
        strings_add(&command, "-O2");
    if (options->debug)
        strings_add(&command, "-g");
    // fmaf is one instruction, as on a GPU, and nothing else is fused.
    add_flags(&command, "-pthread -ffp-contract=off -fno-math-errno -fno-strict-aliasing");
    if (compiler->is_x86 && cpu_has_fma())
        strings_add(&command, "-mfma");
    // A large local array must not step over the guard at the end of a thread's stack.
    if (compiler->is_linux && (compiler->is_x86 || !compiler->is_clang))
        strings_add(&command, "-fstack-clash-protection");
    strings_extend(&command, options->compile);
    // Only without optimisation does every access happen as it is written.
    if (options->check)
        add_flags(&command, "-O0 -g -gdwarf-4 -fno-omit-frame-pointer");
    return command;
}

static bool has_toolkit_headers(const char *folder)
{
    return is_file(format("%s/crt/host_defines.h", folder));
}

// A cluster's `module load cuda` puts the toolkit into CPATH, which comes before any -isystem.
// Naming such a folder with -isystem too moves it to that place.
static void demote_toolkits_in_cpath(Strings *command)
{
    Strings folders = split_at(environment("CPATH"), ":");
    for (size_t i = 0; i < folders.count; i++)
        if (has_toolkit_headers(folders.items[i])) {
            strings_add(command, "-isystem");
            strings_add(command, folders.items[i]);
        }
}

static void add_preprocessor_flags(Strings *command, const Options *options)
{
    // The simulator's headers must win over a toolkit's, should a Makefile name its folder.
    strings_add(command, "-isystem");
    strings_add(command, SIM_INCLUDE_FOLDER);
    demote_toolkits_in_cpath(command);
    for (size_t i = 0; i + 1 < options->preprocess.count; i += 2) {
        const char *flag = options->preprocess.items[i], *value = options->preprocess.items[i + 1];
        if (strcmp(flag, "-I") == 0 && has_toolkit_headers(value))
            continue;
        strings_add(command, flag);
        strings_add(command, value);
    }
    strings_add(command, "-DCBE_SIM=1");
    if (options->check)
        add_flags(command,
                  "-DCBE_CHECK=1 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=0 -Dmemcpy=__tsan_memcpy "
                  "-Dmemmove=__tsan_memmove -Dmemset=__tsan_memset");
}

// ThreadSanitizer's instrumentation calls a function before every access to memory. The functions
// that it calls are the simulator's own.
static void add_access_hooks(Strings *command, const Compiler *compiler)
{
    strings_add(command, "-fsanitize=thread");
    if (compiler->is_clang)
        add_flags(command,
                  "-mllvm -tsan-distinguish-volatile -mllvm -tsan-instrument-func-entry-exit=0 "
                  "-mllvm -tsan-instrument-read-before-write");
    else
        add_flags(command, "--param tsan-distinguish-volatile=1 --param "
                           "tsan-instrument-func-entry-exit=0 -Wno-tsan");
}

static void add_dependency_flags(Strings *command, const Options *options, const char *object)
{
    if (options->dependencies.count == 0)
        return;
    bool has_file = false, has_target = false;
    for (size_t i = 0; i < options->dependencies.count; i++) {
        const char *flag = options->dependencies.items[i];
        has_file |= strcmp(flag, "-MF") == 0;
        has_target |= strcmp(flag, "-MT") == 0 || strcmp(flag, "-MQ") == 0;
    }
    strings_extend(command, options->dependencies);
    const char *target = options->compile_only || !options->output ? object : options->output;
    if (!has_file) {
        strings_add(command, "-MF");
        strings_add(command,
                    format("%.*s.d", (int)strlen(target) - 2 * ends_with(target, ".o"), target));
    }
    if (!has_target) {
        strings_add(command, "-MQ");
        strings_add(command, target);
    }
}

static void finish(Strings *command, const char *input, const char *output)
{
    strings_add(command, input);
    strings_add(command, "-o");
    strings_add(command, output);
    if (!run(*command))
        exit(EXIT_FAILED);
}

// The preprocessor has failed. If it missed a header of NVIDIA's, say why that is missing.
static void explain_missing_headers(Strings command, const char *source)
{
    add_flags(&command, "-M -MG");
    strings_add(&command, source);
    Strings headers = split_at(output_of(command), " \n");
    for (size_t i = 0; i < headers.count; i++)
        if (unsupported_header(headers.items[i]))
            stop(EXIT_FAILED, "%s: %s is not supported by the simulator", headers.items[i],
                 unsupported_header(headers.items[i]));
}

static Strings preprocessor(const Options *options, const Compiler *compiler, bool for_device)
{
    Strings command = start_command(options, compiler, false);
    add_preprocessor_flags(&command, options);
    add_flags(&command,
              "-x c++ -D__CUDACC__ -D__NVCC__ -D__CUDACC_VER_MAJOR__=13 -D__CUDACC_VER_MINOR__=0 "
              "-include cuda_runtime.h");
    if (for_device)
        strings_add(&command, "-D__CUDA_ARCH__=900");
    return command;
}

static Program read_program(const Options *options, const Compiler *compiler, const char *source,
                            const char *object, bool for_device)
{
    const char *preprocessed = temporary_file(".ii");
    Strings command = preprocessor(options, compiler, for_device);
    if (for_device)
        add_dependency_flags(&command, options, object);
    add_flags(&command, "-E -o");
    strings_add(&command, preprocessed);
    strings_add(&command, source);
    const char *text = run(command) ? read_bytes(preprocessed).data : NULL;
    if (!text) {
        explain_missing_headers(preprocessor(options, compiler, for_device), source);
        exit(EXIT_FAILED);
    }

    return rewrite(text, options->check);
}

void compile_cuda(const Options *options, const char *source, const char *object)
{
    Compiler compiler = identify(options->cxx_compiler);
    Program program = read_program(options, &compiler, source, object, true);
    if (mentions_architecture(&program.source)) {
        Program host = read_program(options, &compiler, source, object, false);
        merge_host_pass(&program, &host.source);
    }

    const char *rewritten = temporary_file(".ii");
    FILE *out = fopen(rewritten, "w");
    if (out)
        write_tokens(&program.source, 0, program.source.count - 1, out);
    if (!out || ferror(out) || fclose(out) != 0)
        stop(EXIT_FAILED, "cannot write %s", rewritten);

    Strings command = start_command(options, &compiler, false);
    // These warnings go by comments, macros and layout, which preprocessing has taken away, or by
    // pragmas that are meant for nvcc.
    add_flags(&command, "-c -Wno-register -Wno-unknown-pragmas -Wno-implicit-fallthrough "
                        "-Wno-misleading-indentation");
    if (compiler.is_clang)
        add_flags(&command, "-Wno-unused-command-line-argument -Wno-pass-failed "
                            "-Wno-parentheses-equality -Wno-self-assign -Wno-tautological-compare "
                            "-Wno-constant-logical-operand -Wno-unused-value -Wno-string-plus-int");
    if (options->check || program.uses_volatile)
        add_access_hooks(&command, &compiler);
    // gcc would build a returned struct straight in its destination, where no hook sees it.
    if (options->check)
        add_flags(&command, compiler.is_clang
                                ? "-fsanitize=array-bounds,alignment"
                                : "-fsanitize=bounds-strict,alignment -fno-elide-constructors");
    finish(&command, rewritten, object);
}

void compile_host(const Options *options, const char *source, const char *object)
{
    bool is_c = ends_with(source, ".c");
    Compiler compiler = identify(is_c ? options->c_compiler : options->cxx_compiler);
    Strings command = start_command(options, &compiler, is_c);
    add_preprocessor_flags(&command, options);
    add_dependency_flags(&command, options, object);
    if (options->check)
        add_access_hooks(&command, &compiler);
    add_flags(&command, is_c ? "-c -x c" : "-c");
    finish(&command, source, object);
}
