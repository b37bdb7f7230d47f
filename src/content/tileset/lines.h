/* The lines of a text sheet, without their comments and leading blanks. */
#pragma once

#include "base/asset.h"
#include "base/status.h"

enum { MG_LINE_SIZE = 320 };

#define MG_BLANKS " \t\r"

typedef struct {
    mg_error *error;
    const char *file, *rest;
    int number; /* Of the latest line, from 1. */
    char line[MG_LINE_SIZE];
} mg_lines;

#define MG_REFUSE_LINE(lines, at_line, format, ...) \
    mg_fail((lines)->error, MG_INVALID, "%s:%d: " format, (lines)->file, at_line, __VA_ARGS__)

/* The caller has set `error`. Refuses a sheet with too long a line. */
MG_MUST_USE mg_status mg_lines_open(const mg_asset *sheet, mg_lines *lines);
/* The next that is not empty, which the caller may change; NULL at the end. */
char *mg_lines_next(mg_lines *lines);
