/* For refusing a word: lists what would have been accepted, and finds what a typo was meant to be. */
#pragma once

#include <stdbool.h>

/* Start with {.word = ...}. */
typedef struct {
    const char *word;
    char list[300]; /* "a, b, c", ending in "..." if they do not fit. */
    bool is_full;
    char hint[96]; /* " (did you mean b?)", or empty. */
    int likeness;  /* Of the word to the hint. */
} mg_spelling;

/* Considers the candidate for the hint only. */
void mg_spelling_consider(mg_spelling *spelling, const char *candidate);
/* Considers it and lists it. */
void mg_spelling_offer(mg_spelling *spelling, const char *candidate);
