/* Parts that are harmless alone can meet in a word that nobody wants on a map. */
#include "content/world/naming.h"

#include <string.h>
#include <utf8proc.h>

enum { ASCII_END = 0x80, LETTERS = 26, MAX_EXPANSION = 4 };

/* By first letter, which is left out; each ends in a space. Changing this list renames users' places. */
static const char *const words[LETTERS] = {
    ['a' - 'a'] = "nal nus rse sshole ",
    ['b' - 'a'] = "astard eaner ellend itch lowjob ollock oner oob ugger ukkake ",
    ['c' - 'a'] = "hink lit ock oon rap um unt ",
    ['d' - 'a'] = "ago arkie arky ick ildo ouche yke ",
    ['f' - 'a'] = "ag art elch ellat uck uk ",
    ['g' - 'a'] = "olliwog ook ypsy ",
    ['h' - 'a'] = "andjob entai itler omo onky ",
    ['i' - 'a'] = "ncest njun ",
    ['j' - 'a'] = "igaboo ism izz ",
    ['k' - 'a'] = "affir afir ike kk lan unt yke ",
    ['l' - 'a'] = "abia esbo ",
    ['m' - 'a'] = "asturb ilf inge olest ",
    ['n' - 'a'] = "azi egro iga iger igg igr onc ",
    ['o' - 'a'] = "rgasm rgy ",
    ['p' - 'a'] = "aedo aki edo enis iss oof oon orn rick ube ussy ",
    ['q' - 'a'] = "ueef ueer uim ",
    ['r' - 'a'] = "aghead ape apist ectum edskin etard ",
    ['s' - 'a'] = "ambo crot emen ex hag hit kank lut megma odom pastic paz perm pic punk quaw ",
    ['t' - 'a'] = "esticle its itt osser ranny urd wat ",
    ['v' - 'a'] = "agina ulva ",
    ['w' - 'a'] = "ank etback hore og op ",
};

bool mg_is_offensive(const char *folded)
{
    for (; *folded; folded++) {
        const char *word = *folded >= 'a' && *folded <= 'z' ? words[*folded - 'a'] : NULL;
        for (; word && *word; word++) {
            for (const char *at = folded + 1; *word != ' ' && *word == *at; at++)
                word++;
            if (*word == ' ')
                return true;
            while (*word != ' ')
                word++;
        }
    }
    return false;
}

static size_t add_folded(int32_t character, char *out)
{
    int32_t parts[MAX_EXPANSION];
    int boundary = 0;
    utf8proc_ssize_t count =
        utf8proc_decompose_char(character, parts, MAX_EXPANSION,
                                UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK, &boundary);
    size_t size = 0;
    for (utf8proc_ssize_t i = 0; i < count && count <= MAX_EXPANSION; i++)
        size += (size_t)utf8proc_encode_char(parts[i], (utf8proc_uint8_t *)out + size);
    return size;
}

void mg_fold_text(const char *text, char folded[MG_FOLDED_SIZE])
{
    size_t size = 0;
    while (*text && size + MAX_EXPANSION * sizeof(int32_t) < MG_FOLDED_SIZE) {
        if ((unsigned char)*text < ASCII_END) {
            folded[size++] = (char)(*text >= 'A' && *text <= 'Z' ? *text + ('a' - 'A') : *text);
            text++;
            continue;
        }
        int32_t character = 0;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
        if (length < 0)
            break;
        text += length;
        size += add_folded(character, folded + size);
    }
    folded[size] = '\0';
}
