// Memory, strings and fatal errors. A tool lives for moments, so nothing need be freed: every
// pointer returned here stays valid until the program ends.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(position) __attribute__((__format__(__printf__, position, (position) + 1)))

// The exit codes of every tool.
enum { EXIT_PASSED = 0, EXIT_FAILED = 1, EXIT_USAGE = 2, EXIT_SKIPPED = 77 };

// Prints the prefix, which main() sets, and the message as one line, and exits.
extern const char *stop_prefix;
_Noreturn void stop(int code, const char *pattern, ...) PRINTF_LIKE(2);

void *allocate(size_t bytes);             // zeroed; never to be freed
void *resize(void *memory, size_t bytes); // as realloc, for an array that grows large
char *format(const char *pattern, ...) PRINTF_LIKE(1);

// A string that grows. Start from {0}.
typedef struct {
    char *data;
    size_t length, capacity;
} Text;

void text_add(Text *text, const char *pattern, ...) PRINTF_LIKE(2);
void text_add_bytes(Text *text, const void *bytes, size_t count);
const char *text_string(const Text *text);

// A list of strings that grows, with a NULL after the last. Start from {0} or STRINGS("a", "b").
typedef struct {
    const char **items;
    size_t count, capacity;
} Strings;

#define STRINGS(...) strings_from((const char *[]){__VA_ARGS__, NULL})
Strings strings_from(const char *const *items);
void strings_add(Strings *list, const char *item);
void strings_extend(Strings *list, Strings more);
bool strings_contain(Strings list, const char *item);
const char *join(Strings list, const char *separator);
Strings split_lines(const char *text); // keeps empty lines, drops a "\r" before "\n"
Strings split_at(const char *text, const char *separators); // drops empty pieces

bool equal(const char *a, const char *b);
bool starts_with(const char *text, const char *start);
bool ends_with(const char *text, const char *end);
bool mentions(const char *text, const char *part);       // false if the text is NULL
const char *after(const char *text, const char *marker); // what follows the marker, or NULL
const char *trim(const char *text);
const char *shorten(const char *text, size_t characters); // ends in "..." if it was longer
size_t count_characters(const char *text);
const char *plural(size_t count, const char *noun); // "1 check", "2 checks"
const char *environment(const char *name);          // "" if not set

// Is the word, of `length` bytes, one of the space-separated `words`?
bool among(const char *word, size_t length, const char *words);
