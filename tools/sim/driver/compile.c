// The steps for a .cu file: preprocess it, rewrite its tokens, and compile the result as C++.
// Preprocessing first means that launches in headers and macros need no special care.
#include "compile.h"
#include "flags.h"
#include "reading.h"
#include "rewrite.h"
#include "steps.h"

#include <stdlib.h>

static void finish(Strings *command, const char *input, const char *output)
{
    strings_extend(command, STRINGS(input, "-o", output));
    if (!run(*command))
        exit(EXIT_FAILED);
}

// The preprocessor has failed. If it missed a header of NVIDIA's, say why that is missing.
static void explain_missing_headers(Strings command, const char *source)
{
    strings_extend(&command, STRINGS("-M", "-MG", source));
    Strings headers = split_at(output_of(command), " \n");
    for (size_t i = 0; i < headers.count; i++)
        refuse_header(headers.items[i]);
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

// `for_device` is false only for the second reading that host_pass.c needs.
static Program read_program(const Options *options, const Compiler *compiler, const char *source,
                            const char *object, bool for_device)
{
    const char *preprocessed = temporary_file(".ii");
    Strings command = preprocessor(options, compiler, for_device);
    if (for_device)
        add_dependency_flags(&command, options, object);
    strings_extend(&command, STRINGS("-E", source, "-o", preprocessed));
    const char *text = run(command) ? read_bytes(preprocessed).data : NULL;
    if (!text) {
        explain_missing_headers(preprocessor(options, compiler, for_device), source);
        exit(EXIT_FAILED);
    }
    unsigned modes = (options->check ? FOR_CHECKER : 0) | (options->relocatable ? RELOCATABLE : 0);
    return rewrite(text, modes);
}

static const char *write_program(const Program *program)
{
    const char *path = temporary_file(".ii");
    FILE *out = fopen(path, "w");
    if (out)
        write_tokens(&program->source, 0, program->source.count - 1, out);
    if (!out || ferror(out) || fclose(out) != 0)
        stop(EXIT_FAILED, "cannot write %s", path);
    return path;
}

void compile_cuda(const Options *options, const char *source, const char *object)
{
    Compiler compiler = identify(options->cxx_compiler);
    Program program = read_program(options, &compiler, source, object, true);
    if (mentions_architecture(&program.source)) {
        Program host = read_program(options, &compiler, source, object, false);
        merge_host_pass(&program, &host.source);
    }

    Strings command = start_command(options, &compiler, false);
    add_kernel_flags(&command, options, &compiler);
    if (options->check || program.uses_volatile)
        add_access_hooks(&command, &compiler);
    finish(&command, write_program(&program), object);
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
