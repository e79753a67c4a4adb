// The rewriter turns preprocessed CUDA into plain C++. Each pass is one file, and all of them work
// on tokens: none needs to know what a name means.
#pragma once
#include "tokens.h"

// A function that is marked __global__ or __device__.
typedef struct {
    int start;     // the first token of its declaration
    int name;      // the token before its parameters, or 0 if that is no plain name
    int body, end; // its braces, or both 0 for a declaration
    bool is_kernel, is_also_host;
} Function;

typedef struct {
    Source source;
    Function *functions;
    int function_count;
    bool for_checker;
    bool shares_variables; // with other files
    // Who asks which lanes are active? The answer depends on the calls that led there.
    enum { NOBODY_ASKS, KERNEL_ASKS, CALLED_FUNCTION_ASKS } active_lanes;
    bool uses_volatile; // in which case the threads of a warp must take turns at each access
} Program;

// rewrite.c: runs all the passes. If one finds an error, the driver ends.
enum { FOR_CHECKER = 1, RELOCATABLE = 2 };
Program rewrite(const char *text, unsigned modes);

// functions.c
void find_functions(Program *program);
// The innermost device function around a token, or NULL in host code.
const Function *function_around(const Program *program, int at);

// declarations.c
int declaration_start(const Source *source, int at);
// If an attribute or the like starts at `at`, returns its last token; otherwise 0.
int skip_attribute(const Source *source, int at);
// The `(` of the parameters, if the declaration that goes on at `at` is a function's; otherwise 0.
int find_parameters(const Source *source, int at);
// The `{` of the function whose parameters open at `parameters`, or 0 if it has no body.
int find_body(const Source *source, int parameters);
int after_subscripts(const Source *source, int name);
// The next comma or semicolon outside brackets, or else the bracket that closes round `at`.
int end_of_part(const Source *source, int at);
// The semicolon of a list such as `a, b = 1, c[2];`, or 0 if it ends otherwise.
int end_of_declarators(const Source *source, int first_name);
// In such a list, is this a variable or an array that gets no value?
bool is_bare_name(const Source *source, int at);
// The innermost bracket that is open at `at`, or 0 if there is none.
int bracket_around(const Source *source, int at);
// Not in a struct's body, nor in a switch's, where a case could jump past what a pass inserts.
bool is_in_plain_block(const Source *source, const Function *function, int at);
// A declaration of variables on the device.
enum { MAX_DECLARATORS = 256 };
typedef struct {
    int start, end; // `end` is the semicolon
    int names[MAX_DECLARATORS], name_count;
    bool is_extern, is_template, is_initialized;
    const Function *function; // the device function that it is in, or NULL
} Declaration;
// Code that runs `statement` before main. It can stand in a function as well as outside.
char *at_start(const Declaration *declaration, int id, const char *statement);

void rewrite_variables(Program *program); // variables.c
// shared.c and symbols.c: `marker` is the keyword, such as __shared__.
void rewrite_shared(Program *program, const Declaration *declaration, int marker);
void rewrite_symbols(Program *program, const Declaration *declaration, int marker);

void rewrite_functions(Program *program);  // device_code.c
void rewrite_launches(Program *program);   // launches.c
void refuse_wrong_calls(Program *program); // calls.c

// check/: these run only for the checker.
void guard_symbols(Source *source, const Declaration *declaration);
void mark_returns(Program *program);
void name_allocations(Program *program);
void guard_local_arrays(Program *program);
void mark_unset_locals(Program *program);
void spoil_descriptions(Program *program);
void mark_host_calls(Program *program);
void mark_used_shuffles(Program *program);
void evaluate_targets_once(Program *program);
void mark_shared_aliases(Program *program);

// host_pass.c: `program` was preprocessed with __CUDA_ARCH__, and `host` without.
bool mentions_architecture(const Source *source);
void merge_host_pass(Program *program, const Source *host);

// refusals.c
void refuse_unsupported(Program *program);
// These end the driver if they find a feature that the simulator lacks.
void refuse_installed_headers(const Source *source);
void refuse_in_host_file(const char *text);
void refuse_header(const char *path);
void refuse_library(const char *name);
