// Memory, strings and fatal errors. The tools never call setlocale(), so numbers are read and
// written with a decimal point whatever the user's locale.
#include "text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *stop_prefix = "";

void stop(int code, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    fflush(stdout);
    fputs(stop_prefix, stderr);
    vfprintf(stderr, pattern, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(code);
}

// Blocks are chained so that leak detectors see them as in use, which they are.
typedef union Block {
    union Block *previous;
    max_align_t alignment;
} Block;

static Block *newest_block;

void *allocate(size_t bytes)
{
    Block *block = calloc(1, sizeof(Block) + bytes);
    if (!block)
        stop(EXIT_FAILED, "out of memory");
    block->previous = newest_block;
    newest_block = block;
    return block + 1;
}

void *resize(void *memory, size_t bytes)
{
    void *resized = realloc(memory, bytes);
    if (!resized)
        stop(EXIT_FAILED, "out of memory");
    return resized;
}

static char *format_list(const char *pattern, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, pattern, again) + 1;
    va_end(again);
    char *result = allocate(size);
    vsnprintf(result, size, pattern, arguments);
    return result;
}

char *format(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    char *result = format_list(pattern, arguments);
    va_end(arguments);
    return result;
}

void text_add_bytes(Text *text, const void *bytes, size_t count)
{
    if (!text->data || text->length + count >= text->capacity) {
        text->capacity = 2 * (text->length + count) + 1;
        text->data = memcpy(allocate(text->capacity), text_string(text), text->length);
    }
    memcpy(text->data + text->length, bytes, count);
    text->length += count;
}

void text_add(Text *text, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    const char *piece = format_list(pattern, arguments);
    va_end(arguments);
    text_add_bytes(text, piece, strlen(piece));
}

const char *text_string(const Text *text)
{
    return text->data ? text->data : "";
}

void strings_add(Strings *list, const char *item)
{
    if (!list->items || list->count + 1 >= list->capacity) {
        list->capacity = 2 * list->count + 8;
        const char **larger = allocate(list->capacity * sizeof *larger);
        if (list->items)
            memcpy(larger, list->items, list->count * sizeof *larger);
        list->items = larger;
    }
    list->items[list->count++] = item;
}

Strings strings_from(const char *const *items)
{
    Strings list = {0};
    while (*items)
        strings_add(&list, *items++);
    return list;
}

void strings_extend(Strings *list, Strings more)
{
    for (size_t i = 0; i < more.count; i++)
        strings_add(list, more.items[i]);
}

bool strings_contain(Strings list, const char *item)
{
    for (size_t i = 0; i < list.count; i++)
        if (equal(list.items[i], item))
            return true;
    return false;
}

const char *join(Strings list, const char *separator)
{
    Text text = {0};
    for (size_t i = 0; i < list.count; i++)
        text_add(&text, "%s%s", i ? separator : "", list.items[i]);
    return text_string(&text);
}

static char *copy_start(const char *text, size_t length)
{
    return memcpy(allocate(length + 1), text, length);
}

Strings split_lines(const char *text)
{
    Strings lines = {0};
    while (*text) {
        size_t length = strcspn(text, "\n");
        strings_add(&lines, copy_start(text, length - (length && text[length - 1] == '\r')));
        text += length + (text[length] == '\n');
    }
    return lines;
}

Strings split_at(const char *text, const char *separators)
{
    Strings pieces = {0};
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        size_t length = strcspn(text, separators);
        strings_add(&pieces, copy_start(text, length));
        text += length;
    }
    return pieces;
}

bool equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && equal(text + strlen(text) - strlen(end), end);
}

bool mentions(const char *text, const char *part)
{
    return text && strstr(text, part);
}

bool among(const char *word, size_t length, const char *words)
{
    while (*words) {
        const char *end = words;
        while (*end && *end != ' ')
            end++;
        if ((size_t)(end - words) == length && memcmp(word, words, length) == 0)
            return true;
        words = end + (*end != 0);
    }
    return false;
}

const char *after(const char *text, const char *marker)
{
    const char *found = strstr(text, marker);
    return found ? found + strlen(marker) : NULL;
}

const char *trim(const char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    return copy_start(text, length);
}

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

size_t count_characters(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += !continues_character(*text);
    return count;
}

const char *shorten(const char *text, size_t characters)
{
    if (count_characters(text) <= characters)
        return text;
    size_t length = 0;
    for (size_t kept = 0; kept + 3 < characters || continues_character(text[length]); length++)
        kept += !continues_character(text[length]);
    return format("%s...", copy_start(text, length));
}

const char *plural(size_t count, const char *noun)
{
    return format("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

const char *environment(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}
