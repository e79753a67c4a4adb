// For the checker: marks local numbers that get no value where they are declared.
//
//     float sum;    becomes    float sum; ::__sim::mark_unset(sum, "sum", SIM_ALWAYS);
//
// The checker reports a read that finds the mark. A variable is left alone if its first use may set
// it, since `int v; if (lane == 0) v = 1; v = __shfl_sync(mask, v, 0);` is a correct program.
// But in a function with a barrier, such a variable may be one that lacks its __shared__.
#include "rewrite.h"

// Narrower types have no room for the mark.
static const char number_types[] =
    "float double int long unsigned signed size_t int32_t uint32_t int64_t uint64_t";

// Returns `end` if there is none before it.
static int next_use(const Source *source, int name, int end)
{
    const Token *tokens = source->tokens;
    int at = name + 1;
    while (at < end && (!same_word(&tokens[at], &tokens[name]) || is_any(&tokens[at - 1], ". ->")))
        at++;
    return at;
}

// Is it assigned without being read, or handed to a function that might take it by reference?
static bool may_be_set_at(const Source *source, int use)
{
    const Token *before = &source->tokens[use - 1];
    int after = after_subscripts(source, use), end = end_of_part(source, after);
    if (is(&source->tokens[after], "="))
        return next_use(source, use, end) == end;
    return is(before, "&") || (is_any(before, "( ,") && after == end);
}

// As in `if (threadIdx.x == 0) total = ...`, with or without braces or a loop in between.
static bool is_set_by_one_thread(const Source *source, int name, int use)
{
    for (int i = name; i < use; i++) {
        const Token *token = &source->tokens[i];
        if (!is(token, "if") || !is(token + 1, "("))
            continue;
        const Token *close = &source->tokens[token[1].partner];
        int end = token[1].partner + 1;
        while (source->tokens[end].kind != TOKEN_END && !is_any(&source->tokens[end], "; {"))
            end = source->tokens[end].partner > end ? source->tokens[end].partner + 1 : end + 1;
        if (use > token[1].partner && use < source->tokens[end].partner &&
            (is(token + 2, "!") || (is(close - 2, "==") && is(close - 1, "0"))))
            return true;
    }
    return false;
}

// Returns the name of the SimUnset, or NULL to leave the variable alone.
static const char *kind_of(const Source *source, const Function *function, int name, int use,
                           bool is_number)
{
    const Token *token = &source->tokens[name];
    if (token[-1].kind == TOKEN_WORD &&
        starts_with(spell(source, name - 1, name - 1), "curandState"))
        return "SIM_GENERATOR";
    if (!may_be_set_at(source, use))
        return is_number ? "SIM_ALWAYS" : NULL;
    if (!has_word(source, name, function->end, "__syncthreads sync"))
        return NULL;
    if (is_set_by_one_thread(source, name, use))
        return has_word(source, name, function->end, "__shfl_sync shfl") ? NULL : "SIM_SET_BY_ONE";
    return is(token + 1, "[") ? "SIM_SET_BY_EACH" : NULL;
}

static void mark_declaration(Source *source, const Function *function, int first_name,
                             bool is_number)
{
    Token *tokens = source->tokens;
    int end = end_of_declarators(source, first_name);
    for (int name = first_name; name < end; name = end_of_part(source, name) + 1) {
        if (!is_bare_name(source, name))
            continue;
        int use = next_use(source, name, function->end);
        const char *kind = use < end || use == function->end
                               ? NULL
                               : kind_of(source, function, name, use, is_number);
        const char *spelling = spell(source, name, name);
        if (kind)
            insert_after(&tokens[end], format(" ::__sim::mark_unset(%s, \"%s%s\", %s);", spelling,
                                              is(&tokens[name + 1], "[") ? "an element of " : "",
                                              spelling, kind));
    }
}

void mark_unset_locals(Program *program)
{
    Source *source = &program->source;
    const Token *tokens = source->tokens;
    for (int start = 1; start < source->count; start++) {
        if (tokens[start].in_system_header || !is_any(&tokens[start - 1], "; { }"))
            continue;
        // Of other types, only a declaration such as `T tile[256];` is sure to be one.
        bool is_number = is_any(&tokens[start], number_types);
        if (!is_number &&
            (tokens[start].kind != TOKEN_WORD || tokens[start + 1].kind != TOKEN_WORD ||
             !is_any(&tokens[start + 2], "[ ;") ||
             is_any(&tokens[start], "return else do delete goto throw struct class enum union "
                                    "typedef using new sizeof __shared__")))
            continue;
        const Function *function = function_around(program, start);
        if (!function || start <= function->body || !is_in_plain_block(source, function, start) ||
            has_word(source, function->start, function->body, "constexpr"))
            continue;
        int name = start + !is_number;
        while (is_any(&tokens[name], number_types))
            name++;
        // In `unsigned char a, b;` the type goes on.
        if (tokens[name].kind != TOKEN_WORD || is_any(&tokens[name + 1], "[ = , ;"))
            mark_declaration(source, function, name, is_number);
    }
}
