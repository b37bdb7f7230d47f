/* Where the faults of a pack go. Loading stops at the first; `mapgen check` listens to them all. */
#pragma once

#include "content/prefab/prefab.h"

typedef struct {
    mg_error *error;  /* Receives the first. */
    mg_status status; /* That of the first, or MG_OK. */
    size_t count;
    bool fatal;                                         /* Nothing more can be learned by going on. */
    void (*listener)(void *context, const char *fault); /* May be NULL. */
    void (*warn)(void *context, const char *warning);   /* May be NULL. */
    void *context;
    /* Characters that the legend lacks, so that each is a fault once. */
    int32_t unknown[MG_PACK_MAX_SYMBOLS];
    size_t unknown_count;
} mg_faults;

enum { MG_MAX_FAULTS = 1000 };

/* These return false, so that a function that returns whether it succeeded can end with them. */
bool mg_fault(mg_faults *faults, mg_status status, const char *format, ...) MG_PRINTF(3, 4);
bool mg_fault_no_memory(mg_faults *faults);
/* Valid, but not for the algorithm in hand. The message begins with the file, line, column and character. */
bool mg_fault_at_cell(mg_faults *faults, const mg_pack *pack, const mg_prefab *prefab, int32_t cell,
                      const char *format, ...) MG_PRINTF(5, 6);
/* The same for what is legal but may not be meant. */
void mg_warn_at_cell(const mg_faults *faults, const mg_pack *pack, const mg_prefab *prefab, int32_t cell,
                     const char *remark);

static inline bool mg_faults_enough(const mg_faults *faults)
{
    return faults->fatal || faults->count >= (faults->listener ? MG_MAX_FAULTS : 1);
}
