// Just enough of C++'s declarations to tell a function from a variable and to find its body.
#include "rewrite.h"

int declaration_start(const Source *source, int at)
{
    const Token *tokens = source->tokens;
    while (tokens[at - 1].kind != TOKEN_END && !is_any(&tokens[at - 1], "; { } : ("))
        at = tokens[at - 1].partner < at ? tokens[at - 1].partner : at - 1;
    return at;
}

int skip_attribute(const Source *source, int at)
{
    const Token *token = &source->tokens[at];
    if (is(token, "[") && is(token + 1, "["))
        return token->partner;
    if (is(token + 1, "(") &&
        is_any(token, "__attribute__ alignas __launch_bounds__ decltype __typeof__ typeof"))
        return token[1].partner;
    return 0;
}

static int parameters_of_operator(const Source *source, int at)
{
    const Token *tokens = source->tokens;
    at += is(&tokens[at + 1], "(") ? 3 : 1;
    while (tokens[at].kind != TOKEN_END && !is(&tokens[at], "("))
        at++;
    return at;
}

int find_parameters(const Source *source, int at)
{
    const Token *tokens = source->tokens;
    for (int i = at; tokens[i].kind != TOKEN_END && !is_any(&tokens[i], "; = { } ) ,"); i++) {
        if (skip_attribute(source, i))
            i = skip_attribute(source, i);
        else if (is(&tokens[i], "operator"))
            return parameters_of_operator(source, i);
        else if (is(&tokens[i], "<") && match_angle(source, i))
            i = match_angle(source, i);
        else if (is(&tokens[i], "["))
            return 0;
        else if (is(&tokens[i], "(")) // but `float (*op)(float)` and `Pair p(1, 2)` are variables
            return is(&tokens[i + 1], "*") || tokens[i + 1].kind == TOKEN_NUMBER ? 0 : i;
    }
    return 0;
}

int find_body(const Source *source, int parameters)
{
    const Token *tokens = source->tokens;
    bool in_initializers = false;
    for (int i = tokens[parameters].partner + 1; tokens[i].kind != TOKEN_END; i++) {
        if (is_any(&tokens[i], "; =") || tokens[i].partner < i)
            return 0;
        in_initializers |= is(&tokens[i], ":");
        // In `Ray() : origin{0} {`, only the second brace opens the body.
        if (is(&tokens[i], "{") && (!in_initializers || is_any(&tokens[i - 1], ") } ...")))
            return i;
        i = tokens[i].partner;
    }
    return 0;
}

int after_subscripts(const Source *source, int name)
{
    int at = name + 1;
    while (is(&source->tokens[at], "["))
        at = source->tokens[at].partner + 1;
    return at;
}

int end_of_part(const Source *source, int at)
{
    const Token *tokens = source->tokens;
    while (tokens[at].kind != TOKEN_END && !is_any(&tokens[at], ", ; ) }")) {
        int angle = is(&tokens[at], "<") ? match_angle(source, at) : 0;
        at = (angle ? angle : tokens[at].partner > at ? tokens[at].partner : at) + 1;
    }
    return at;
}

int end_of_declarators(const Source *source, int first_name)
{
    int end = end_of_part(source, first_name);
    while (is(&source->tokens[end], ","))
        end = end_of_part(source, end + 1);
    return is(&source->tokens[end], ";") ? end : 0;
}

bool is_bare_name(const Source *source, int at)
{
    return source->tokens[at].kind == TOKEN_WORD &&
           after_subscripts(source, at) == end_of_part(source, at);
}

int bracket_around(const Source *source, int at)
{
    const Token *tokens = source->tokens;
    int open = at - 1;
    while (open > 0 && tokens[open].partner <= at)
        open = (tokens[open].partner < open ? tokens[open].partner : open) - 1;
    return open;
}

bool is_in_plain_block(const Source *source, const Function *function, int at)
{
    const Token *tokens = source->tokens;
    int open = bracket_around(source, at);
    if (open == function->body)
        return true;
    if (!is(&tokens[open], "{") || !is_any(&tokens[open - 1], ") else do ; { }"))
        return false;
    return !is(&tokens[open - 1], ")") || !is(&tokens[tokens[open - 1].partner - 1], "switch");
}

char *at_start(const Declaration *declaration, int id, const char *statement)
{
    if (!declaration->function)
        return format("[[maybe_unused]] static const bool sim_start_%d = (%s, true);", id,
                      statement);
    return format("struct sim_start_%d { static void run() { %s; } }; "
                  "(void)&::__sim::AtStart<sim_start_%d>::done;",
                  id, statement, id);
}
