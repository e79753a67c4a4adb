// Reading whole files.
#pragma once

#include <stdio.h>

#include "text.h"

bool is_file(const char *path);
const char *base_name(const char *path);

Text read_stream(FILE *stream);
Text read_bytes(const char *path);       // .data is NULL if the file cannot be read
const char *read_text(const char *path); // "" if the file cannot be read
