#include "content/files/choice.h"

#include "base/numbers.h"

#include <string.h>
#include <strings.h>

static bool ends_with(const char *name, const char *ending)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

mg_file_kind mg_file_kind_of(const char *name)
{
    static const struct {
        const char *ending;
        mg_file_kind kind;
    } kinds[] = {{".txt", MG_FILE_TEXT},  {".xp", MG_FILE_REXPAINT}, {".tmx", MG_FILE_TILED},
                 {".tmj", MG_FILE_TILED}, {".ldtk", MG_FILE_LDTK},   {".json", MG_FILE_JSON},
                 {".png", MG_FILE_PNG}};
    for (size_t i = 0; i < MG_COUNT(kinds); i++)
        if (ends_with(name, kinds[i].ending))
            return kinds[i].kind;
    return MG_FILE_OTHER;
}

bool mg_file_is_xml(const char *name)
{
    return ends_with(name, ".tmx") || ends_with(name, ".tsx") || ends_with(name, ".tx") ||
           ends_with(name, ".xml");
}

static mg_file_rank rank_of(const char *name)
{
    static const mg_file_rank ranks[] = {MG_RANK_TEXT, MG_RANK_TEXT, MG_RANK_EDITORS, MG_RANK_EDITORS,
                                         MG_RANK_JSON, MG_RANK_PNG,  MG_RANK_NONE};
    return ranks[mg_file_kind_of(name)];
}

static bool names_no_ending(const char *pattern)
{
    return *pattern && pattern[strlen(pattern) - 1] == '*';
}

static bool fits(const mg_file_choice *choice, size_t index)
{
    const char *name = choice->files->files[index].name;
    /* LDtk keeps old copies of a project in such a folder. */
    bool is_backup = mg_file_kind_of(name) == MG_FILE_LDTK && strcasestr(name, "/backups/") &&
                     !strcasestr(choice->pattern, "backups");
    return !is_backup && !(choice->passed_over && choice->passed_over[index]) &&
           mg_pack_file_matches(choice->pattern, name);
}

mg_file_choice mg_choose_files(const mg_pack_files *files, const char *pattern, const bool *passed_over,
                               mg_file_rank last)
{
    mg_file_choice choice = {files, pattern, passed_over, MG_RANK_NONE};
    bool has_others = false;
    for (size_t i = 0; i < files->count && names_no_ending(pattern) && choice.rank != MG_RANK_TEXT; i++) {
        const char *name = files->files[i].name;
        if (!fits(&choice, i))
            continue;
        choice.rank = MG_MIN(choice.rank, rank_of(name));
        has_others |= rank_of(name) == MG_RANK_NONE;
    }
    if (choice.rank > last || (choice.rank >= MG_RANK_JSON && has_others))
        choice.rank = MG_RANK_TEXT;
    return choice;
}

bool mg_file_is_chosen(const mg_file_choice *choice, size_t index)
{
    const char *name = choice->files->files[index].name;
    return (!names_no_ending(choice->pattern) || rank_of(name) == choice->rank ||
            strcasecmp(choice->pattern, name) == 0) &&
           fits(choice, index);
}
