/* How every call that can fail reports it. */
#ifndef MAPGEN_STATUS_H
#define MAPGEN_STATUS_H

typedef enum {
    MG_OK,
    MG_INVALID,       /* Bad input. */
    MG_NOT_FOUND,     /* No such route, tile or file. */
    MG_WRONG_METHOD,  /* The route exists, but not for this method. */
    MG_WRONG_VERSION, /* The request is pinned to a version that is not the current one. */
    MG_TOO_LARGE,     /* Input past a stated limit. */
    MG_IMPOSSIBLE,    /* Valid input from which no map can be built. */
    MG_BUSY,          /* Try again later. */
    MG_NO_MEMORY,
    MG_SYSTEM, /* A file or socket failed. */
} mg_status;

/* The cause of a failure, for people: valid UTF-8 on one line. */
typedef struct {
    char detail[512];
} mg_error;

#endif
