// The passes of the rewriter, in their order.
#include "rewrite.h"

#include <stdlib.h>

Program rewrite(const char *text, unsigned modes)
{
    Program program = {.source = tokenize(text),
                       .for_checker = modes & FOR_CHECKER,
                       .shares_variables = modes & RELOCATABLE};
    refuse_installed_headers(&program.source);
    find_functions(&program);
    refuse_unsupported(&program);
    refuse_wrong_calls(&program);
    rewrite_functions(&program);
    rewrite_variables(&program);
    rewrite_launches(&program);
    if (program.for_checker) {
        mark_returns(&program);
        name_allocations(&program);
        guard_local_arrays(&program);
        mark_unset_locals(&program);
        spoil_descriptions(&program);
        mark_host_calls(&program);
        mark_used_shuffles(&program);
        evaluate_targets_once(&program);
        mark_shared_aliases(&program);
    }
    if (program.source.errors)
        exit(EXIT_FAILED);
    return program;
}
