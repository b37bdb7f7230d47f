/* The C library's allocator, set up so that the process's size follows what it has allocated. */
#pragma once

/* For a program to call, before any thread starts. */
void mg_heap_tune(void);

/* Returns the pages of freed blocks to the system. */
void mg_heap_trim(void);
