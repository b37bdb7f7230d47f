#include "base/spelling.h"

#include "base/numbers.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_WORD = 64, LETTERS_PER_EDIT = 3, MOST_EDITS = 2 };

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

void mg_spelling_consider(mg_spelling *spelling, const char *candidate)
{
    int length = (int)strnlen(spelling->word, LONGEST_WORD);
    if (length == LONGEST_WORD)
        return;
    int allowed = spelling->hint[0] ? spelling->edits - 1 : MG_MIN(length / LETTERS_PER_EDIT, MOST_EDITS);
    for (int edits = 0; edits <= allowed; edits++) {
        if (within_edits(spelling->word, candidate, edits)) {
            spelling->edits = edits;
            snprintf(spelling->hint, sizeof spelling->hint, " (did you mean %s?)", candidate);
            return;
        }
    }
}

void mg_spelling_offer(mg_spelling *spelling, const char *candidate)
{
    static const char more[] = "...";
    mg_spelling_consider(spelling, candidate);
    size_t used = strlen(spelling->list);
    size_t room = sizeof spelling->list - used;
    if (used >= strlen(more) && strcmp(spelling->list + used - strlen(more), more) == 0)
        return;
    bool fits = strlen(candidate) + sizeof ", , ..." <= room;
    snprintf(spelling->list + used, room, "%s%s", used ? ", " : "", fits ? candidate : more);
}
