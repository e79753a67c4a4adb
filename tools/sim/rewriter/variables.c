// Variables in the device's memory spaces.
//
// `__shared__ float tile[32];` becomes a reference to memory that the runtime keeps for the block:
//
//     typedef float sim_type_7[32];
//     static SimShared sim_shared_7 = {"tile", sizeof(sim_type_7), ...};
//     sim_type_7 &tile = *(sim_type_7 *)sim_shared_address(&sim_shared_7);
//
// The typedef spares the rewriter from understanding the type, and 7 is the index of the name's
// token. A __device__, __constant__ or __managed__ variable stays an ordinary global, and is
// registered with the runtime before main.
#include "rewrite.h"

enum { MAX_DECLARATORS = 256 };

typedef struct {
    int start, end; // `end` is the semicolon
    int names[MAX_DECLARATORS], name_count;
    bool is_extern, is_template, is_initialized;
    const Function *function; // the device function that it is in, or NULL
} Declaration;

static int end_of_initializer(const Token *tokens, int at)
{
    while (tokens[at + 1].kind != TOKEN_END && !is_any(&tokens[at + 1], ", ;") &&
           tokens[at + 1].partner > at)
        at = tokens[at + 1].partner;
    return at;
}

// A declarator's name is its last word outside brackets, attributes and the initializer.
static bool parse(const Source *source, Declaration *declaration)
{
    const Token *tokens = source->tokens;
    int name = 0;
    for (int i = declaration->start; tokens[i].kind != TOKEN_END && !is(&tokens[i], "}"); i++) {
        const Token *token = &tokens[i];
        declaration->is_extern |= is(token, "extern");
        declaration->is_template |= is(token, "template");
        if (is_any(token, ", ;")) {
            if (!name || declaration->name_count == MAX_DECLARATORS)
                return false;
            declaration->names[declaration->name_count++] = name;
            declaration->end = i;
            if (is(token, ";"))
                return true;
        } else if (skip_attribute(source, i)) {
            i = skip_attribute(source, i);
        } else if (is(token, "=")) {
            declaration->is_initialized = true;
            i = end_of_initializer(tokens, i);
        } else if (is(token, "<") && match_angle(source, i)) {
            i = match_angle(source, i);
        } else if (token->partner > i && !(is(token, "(") && is(token + 1, "*"))) {
            i = token->partner;
        } else if (token->kind == TOKEN_WORD) {
            name = i;
        }
    }
    return false;
}

// Code that runs `statement` before main. It can stand in a function as well as outside.
static char *at_start(const Declaration *declaration, int id, const char *statement)
{
    if (!declaration->function)
        return format("[[maybe_unused]] static const bool sim_start_%d = (%s, true);", id,
                      statement);
    return format("struct sim_start_%d { static void run() { %s; } }; "
                  "(void)&::__sim::AtStart<sim_start_%d>::done;",
                  id, statement, id);
}

static bool has_lambda(const Source *source, const Function *function)
{
    for (int i = function->body; i < function->end; i++) {
        const Token *token = &source->tokens[i];
        if (is(token, "[") && !skip_attribute(source, i) && is_any(token - 1, "= ( , { } ; return"))
            return true;
    }
    return false;
}

// A local reference is the quickest, but a lambda's [=] would copy what it refers to. A static one
// is never captured. It is bound once for each worker, and the checker has just one.
static char *reference_to(const Program *program, const Declaration *declaration, int id)
{
    const char *storage = "", *address = format("sim_shared_address(&sim_shared_%d)", id);
    if (!declaration->function || has_lambda(&program->source, declaration->function)) {
        storage = program->for_checker ? "static" : "static thread_local";
        if (program->for_checker)
            address = format("sim_binding(%s)", address);
    }
    return format("[[maybe_unused]] %s sim_type_%d &%s = *(sim_type_%d *)%s;", storage, id,
                  spell(&program->source, id, id), id, address);
}

static void define_shared(Program *program, const Declaration *declaration, int id)
{
    Source *source = &program->source;
    Token *end = &source->tokens[declaration->end];
    const char *name = spell(source, id, id), *type = format("sim_type_%d", id);
    const char *size = declaration->is_extern ? "0" : format("sizeof(%s)", type);
    source->tokens[id].instead = type;
    insert_after(end, format("static_assert(%s <= 48 * 1024, \"%s needs more than the 48 KiB of "
                             "static shared memory that a block can have\");",
                             size, name));
    insert_after(end, format("static SimShared sim_shared_%d = {\"%s\", %s, "
                             "::__sim::Element<%s>::size, 0};",
                             id, name, size, type));
    insert_after(end, reference_to(program, declaration, id));
    if (declaration->function && declaration->function->is_kernel) {
        const char *count = format("sim_kernel.static_shared += %s", size);
        insert_after(end, at_start(declaration, id, count));
    }
}

static void rewrite_shared(Program *program, const Declaration *declaration, int marker)
{
    Source *source = &program->source;
    if (declaration->is_initialized)
        error_at(source, &source->tokens[marker],
                 "a __shared__ variable cannot have an initializer; let one thread set it, then "
                 "call __syncthreads()");
    for (int i = declaration->start; i < declaration->end; i++) {
        Token *token = &source->tokens[i];
        if (is_any(token, "static extern"))
            erase(source, i, i);
        // The runtime aligns every shared variable generously, and a typedef takes no alignas.
        else if (is(token, "alignas") || (is(token, "__attribute__") && is(token + 3, "aligned")))
            erase(source, i, token[1].partner);
        else if (is(token, "{"))
            i = token->partner;
    }
    source->tokens[marker].instead = "typedef";
    for (int i = 0; i < declaration->name_count; i++)
        define_shared(program, declaration, declaration->names[i]);
}

// For the checker, unused bytes keep an overrun from landing in the next variable. Zeroed and
// initialised variables lie in different sections, so each gets its own.
static char *guard_zone(int id, const char *side)
{
    return format(
        "__attribute__((used)) static char sim_zeros_%s_%d[1024], sim_ones_%s_%d[1024] = {1};",
        side, id, side, id);
}

// Without -rdc every file has its own variables, so a header may define one, and two files may use
// the same name. A file that declares one extern is meant for -rdc, whatever the flags say.
static void keep_in_file(Program *program, const Declaration *declaration, int marker)
{
    program->shares_variables |= declaration->is_extern;
    if (!program->shares_variables && !declaration->is_template &&
        !has_word(&program->source, declaration->start, declaration->names[0], "static"))
        program->source.tokens[marker].instead = "static";
}

static void register_symbols(Program *program, const Declaration *declaration)
{
    Source *source = &program->source;
    if ((declaration->is_extern && !declaration->is_initialized) || declaration->is_template)
        return;
    const char *space = "SIM_DEVICE";
    if (has_word(source, declaration->start, declaration->end, "__constant__"))
        space = "SIM_CONSTANT";
    if (has_word(source, declaration->start, declaration->end, "__managed__"))
        space = "SIM_MANAGED";
    Token *end = &source->tokens[declaration->end];
    if (program->for_checker) {
        insert_before(&source->tokens[declaration->start], guard_zone(declaration->end, "before"));
        insert_after(end, guard_zone(declaration->end, "after"));
    }
    for (int i = 0; i < declaration->name_count; i++) {
        int id = declaration->names[i];
        const char *name = spell(source, id, id);
        // Aligned as on a GPU, where a kernel may well read an array of floats four at a time.
        // Without `used`, clang would move a static variable away from between its guard zones.
        insert_after(&source->tokens[id], " [[gnu::aligned(256), gnu::used]]");
        const char *call = format("::__sim::register_symbol(%s, \"%s\", %s)", name, name, space);
        insert_after(end, at_start(declaration, id, call));
    }
}

// A static variable in device code lives on the device without saying so.
static bool is_device_static(const Program *program, int at)
{
    const Token *token = &program->source.tokens[at];
    if (!is(token, "static") || is_any(token + 1, "const constexpr") ||
        is_any(token - 1, "const constexpr"))
        return false;
    const Function *function = function_around(program, at);
    return function && !function->is_also_host;
}

void rewrite_variables(Program *program)
{
    Source *source = &program->source;
    for (int i = 0; i < source->count; i++) {
        const Token *token = &source->tokens[i];
        if (token->kind != TOKEN_WORD ||
            (!is_any(token, "__shared__ __device__ __constant__ __managed__") &&
             !is_device_static(program, i)))
            continue;
        Declaration declaration = {.start = declaration_start(source, i),
                                   .function = function_around(program, i)};
        if (find_parameters(source, i) || is(token + 1, "{") || !parse(source, &declaration))
            continue;
        if (declaration.end < i) // a semicolon inside brackets, which the compiler will refuse
            continue;
        int shared = declaration.start;
        while (shared < declaration.end && !is(&source->tokens[shared], "__shared__"))
            shared++;
        if (shared < declaration.end) {
            rewrite_shared(program, &declaration, shared);
        } else {
            keep_in_file(program, &declaration, i);
            register_symbols(program, &declaration);
        }
        i = declaration.end;
    }
}
