#include "base/spelling.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { LETTERS_PER_EDIT = 3 };

/* Later is closer. */
typedef enum { UNLIKE, TWO_EDITS, BEGINNING, ONE_EDIT } likeness;

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Whether that many insertions, deletions, replacements and swaps of neighbours turn one into the other. */
static bool within_edits(const char *a, const char *b, int edits)
{
    while (*a && same_letter(*a, *b)) {
        a++;
        b++;
    }
    if (!*a || !*b)
        return strlen(a) + strlen(b) <= (size_t)edits;
    if (edits == 0)
        return false;
    bool swapped = same_letter(a[0], b[1]) && same_letter(a[1], b[0]);
    return within_edits(a + 1, b, edits - 1) || within_edits(a, b + 1, edits - 1) ||
           within_edits(a + 1, b + 1, edits - 1) || (swapped && within_edits(a + 2, b + 2, edits - 1));
}

static likeness likeness_of(const char *word, const char *candidate)
{
    size_t length = strlen(word);
    if (length >= LETTERS_PER_EDIT && within_edits(word, candidate, 1))
        return ONE_EDIT;
    if (length >= LETTERS_PER_EDIT && strncasecmp(word, candidate, length) == 0)
        return BEGINNING;
    return length >= 2 * LETTERS_PER_EDIT && within_edits(word, candidate, 2) ? TWO_EDITS : UNLIKE;
}

void mg_spelling_consider(mg_spelling *spelling, const char *candidate)
{
    int found = (int)likeness_of(spelling->word, candidate);
    if (found > spelling->likeness) {
        spelling->likeness = found;
        snprintf(spelling->hint, sizeof spelling->hint, " (did you mean %s?)", candidate);
    }
}

static bool is_listed(const char *list, const char *word)
{
    for (const char *at = list; *at; at += strspn(at, ", ")) {
        size_t length = strcspn(at, ",");
        if (strncmp(at, word, length) == 0 && !word[length])
            return true;
        at += length;
    }
    return false;
}

void mg_spelling_offer(mg_spelling *spelling, const char *candidate)
{
    mg_spelling_consider(spelling, candidate);
    if (spelling->is_full || (strstr(spelling->list, candidate) && is_listed(spelling->list, candidate)))
        return;
    size_t used = strlen(spelling->list);
    spelling->is_full = used + strlen(candidate) + sizeof ", , ..." > sizeof spelling->list;
    stpcpy(stpcpy(spelling->list + used, used ? ", " : ""), spelling->is_full ? "..." : candidate);
}
