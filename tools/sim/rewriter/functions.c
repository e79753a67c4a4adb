// Kernels and device functions. Both stay ordinary C++ functions, so a debugger shows them as they
// were written. A kernel gains a first statement that names it to the runtime, and in all device
// code the C library's printf, malloc and assert give way to the device's.
#include "rewrite.h"

#include <string.h>

static void add_function(Program *program, int marker)
{
    const Source *source = &program->source;
    const Token *tokens = source->tokens;
    int next = marker + 1;
    while (is_any(&tokens[next], "__host__ __device__"))
        next++;
    bool bare_lambda = is(&tokens[next], "{");
    int parameters = bare_lambda ? next : find_parameters(source, marker);
    if (!parameters)
        return;

    bool lambda = parameters == next;
    Function function = {.start = lambda ? marker - 1 : declaration_start(source, marker)};
    function.is_kernel = is(&tokens[marker], "__global__");
    function.is_also_host = has_word(source, function.start, parameters, "__host__");
    function.body = bare_lambda ? next : find_body(source, parameters);
    function.end = tokens[function.body].partner;
    if (!lambda && tokens[parameters - 1].kind == TOKEN_WORD)
        function.name = parameters - 1;
    program->functions =
        resize(program->functions, (program->function_count + 1) * sizeof function);
    program->functions[program->function_count++] = function;
}

void find_functions(Program *program)
{
    for (int i = 0; i < program->source.count; i++) {
        const Token *token = &program->source.tokens[i];
        if (token->text[0] == '_' && is_any(token, "__global__ __device__"))
            add_function(program, i);
    }
}

const Function *function_around(const Program *program, int at)
{
    for (int i = program->function_count - 1; i >= 0; i--)
        if (program->functions[i].body < at && at < program->functions[i].end)
            return &program->functions[i];
    return NULL;
}

static const char *launch_bounds(const Source *source, const Function *kernel)
{
    for (int i = kernel->start; i < kernel->body; i++)
        if (is(&source->tokens[i], "__launch_bounds__"))
            return spell(source, i + 1, source->tokens[i + 1].partner);
    return "()";
}

static void add_prologue(Source *source, const Function *kernel)
{
    insert_after(&source->tokens[kernel->body],
                 format("static SimKernel sim_kernel = {__func__, ::__sim::launch_bounds%s, 0, 0}; "
                        "if (!sim_in_kernel) return sim_kernel_entered_on_host(&sim_kernel);",
                        launch_bounds(source, kernel)));
}

static void use_device_library(Program *program, const Function *function)
{
    for (int i = function->body; i < function->end; i++) {
        Token *token = &program->source.tokens[i];
        if (program->for_checker && function->is_kernel && is(token, "return") &&
            is(token + 1, ";"))
            token->instead = "return sim_returning()";
        if (!is_any(token, "printf malloc free __assert_fail __assert_rtn") ||
            !is(token + 1, "(") || is_any(token - 1, ". ->"))
            continue;
        if (is(token - 1, "::") && is(token - 2, "std"))
            erase(&program->source, i - 2, i - 1);
        else if (is(token - 1, "::") && token[-2].kind == TOKEN_WORD && !is(token - 2, "return"))
            continue;
        int underscores = (int)strspn(token->text, "_");
        token->instead =
            format("sim_device_%.*s", token->length - underscores, token->text + underscores);
    }
}

static void remove_keywords(Program *program)
{
    Source *source = &program->source;
    for (int i = 0; i < source->count; i++) {
        Token *token = &source->tokens[i];
        if (!token->in_system_header && is(token, "volatile") && program->function_count > 0)
            program->uses_volatile |= !is_any(token - 1, "asm __asm__");
        if (token->text[0] != '_')
            continue;
        if (is_any(token, "__global__ __device__ __host__ __constant__ __managed__"))
            erase(source, i, i);
        else if (is(token, "__launch_bounds__"))
            erase(source, i, token[1].partner);
        else if (is(token, "__noinline__") && !is_any(token - 1, "( , ::"))
            token->instead = "__attribute__((noinline))";
    }
}

void rewrite_functions(Program *program)
{
    remove_keywords(program);
    for (int i = 0; i < program->function_count; i++) {
        const Function *function = &program->functions[i];
        use_device_library(program, function);
        if (function->is_kernel && function->body)
            add_prologue(&program->source, function);
    }
}
