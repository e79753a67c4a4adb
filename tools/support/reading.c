// Reading whole files: see reading.h.
#include "reading.h"

#include <string.h>
#include <sys/stat.h>

bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

Text read_stream(FILE *stream)
{
    Text text = {0};
    char piece[16384];
    size_t count;
    do {
        count = fread(piece, 1, sizeof piece, stream);
        text_add_bytes(&text, piece, count);
    } while (count == sizeof piece);
    return text;
}

Text read_bytes(const char *path)
{
    FILE *stream = is_file(path) ? fopen(path, "rb") : NULL;
    if (!stream)
        return (Text){0};
    Text text = read_stream(stream);
    fclose(stream);
    return text;
}

const char *read_text(const char *path)
{
    Text text = read_bytes(path);
    return text_string(&text);
}
