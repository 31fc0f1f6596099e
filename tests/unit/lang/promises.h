// What the parser and the printer promise for any bytes. The tests and `make fuzz` share it.
#pragma once

#include "lang/parse.h"

// Parses the text, and aborts, showing it, if a promise is broken. Returns the number of errors.
size_t check_promises(const char *text, size_t length);

int count_comments(const Node *node);
