// For the checker: fills a texture's or a 3D copy's description with garbage, if it is declared
// with no value.
//
//     cudaTextureDesc d;    becomes    cudaTextureDesc d; ::sim_fill_with_junk(&d, sizeof d);
//
// The runtime refuses a description that holds garbage. Without this pass, a forgotten `= {}` would
// be found only if the stack happened to hold some.
#include "rewrite.h"

// A global variable starts as zeros, and no statement can stand among a struct's members.
static bool is_among_statements(const Source *source, int at)
{
    const Token *tokens = source->tokens;
    int open = bracket_around(source, at);
    if (!is(&tokens[open], "{"))
        return false;
    const Token *before = &tokens[open - 1];
    if (is(before, ")"))
        return !is_any(&tokens[before->partner - 1], "alignas __attribute__ decltype");
    return is_any(before, "else do try const noexcept override mutable ] : ; { }");
}

static void spoil_declaration(Source *source, int first_name)
{
    int end = end_of_declarators(source, first_name);
    for (int at = first_name; at < end; at = end_of_part(source, at) + 1) {
        if (!is_bare_name(source, at))
            continue;
        const char *name = spell(source, at, at);
        insert_after(&source->tokens[end],
                     format(" ::sim_fill_with_junk(&%s, sizeof %s);", name, name));
    }
}

void spoil_descriptions(Program *program)
{
    Source *source = &program->source;
    for (int i = 2; i < source->count; i++) {
        const Token *type = &source->tokens[i];
        if (type->in_system_header || !is_any(type, "cudaTextureDesc cudaMemcpy3DParms"))
            continue;
        int start = i - is(type - 1, "struct");
        if (is_any(&source->tokens[start - 1], "; { }") && is_among_statements(source, start) &&
            !function_around(program, start))
            spoil_declaration(source, i + 1);
    }
}
