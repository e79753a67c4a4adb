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
    int open = at - 1;
    while (open > 0 && tokens[open].partner <= at)
        open = (tokens[open].partner < open ? tokens[open].partner : open) - 1;
    if (open <= 0 || !is(&tokens[open], "{"))
        return false;
    const Token *before = &tokens[open - 1];
    if (is(before, ")"))
        return !is_any(&tokens[before->partner - 1], "alignas __attribute__ decltype");
    return is_any(before, "else do try const noexcept override mutable ] : ; { }");
}

static void spoil_declaration(Source *source, int first_name)
{
    Token *tokens = source->tokens;
    int end = first_name;
    while (tokens[end].kind != TOKEN_END && !is(&tokens[end], ";"))
        end = (tokens[end].partner > end ? tokens[end].partner : end) + 1;
    if (!is(&tokens[end], ";"))
        return;
    for (int at = first_name; at<end; at = tokens[at].partner> at ? tokens[at].partner : at + 1) {
        int after = at + 1;
        while (is(&tokens[after], "["))
            after = tokens[after].partner + 1;
        if (tokens[at].kind != TOKEN_WORD || (at > first_name && !is(&tokens[at - 1], ",")) ||
            !is_any(&tokens[after], ", ;"))
            continue;
        const char *name = spell(source, at, at);
        insert_after(&tokens[end], format(" ::sim_fill_with_junk(&%s, sizeof %s);", name, name));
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
