#include "content/tileset/lines.h"

#include <string.h>

mg_status mg_lines_open(const mg_asset *sheet, mg_lines *lines)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    lines->file = sheet->name;
    lines->rest = (const char *)sheet->bytes;
    lines->number = 0;
    if (strncmp(lines->rest, byte_order_mark, strlen(byte_order_mark)) == 0)
        lines->rest += strlen(byte_order_mark);
    int number = 1;
    for (const char *text = lines->rest; *text; number++) {
        size_t length = strcspn(text, "\n");
        if (length >= MG_LINE_SIZE)
            return MG_REFUSE_LINE(lines, number, "longer than %d characters", MG_LINE_SIZE - 1);
        text += length + (text[length] == '\n');
    }
    return MG_OK;
}

char *mg_lines_next(mg_lines *lines)
{
    while (*lines->rest) {
        const char *text = lines->rest + strspn(lines->rest, MG_BLANKS);
        size_t length = strcspn(text, ";\n");
        lines->rest = text + length + strcspn(text + length, "\n");
        lines->rest += *lines->rest == '\n';
        lines->number++;
        if (length > 0) {
            memcpy(lines->line, text, length);
            lines->line[length] = '\0';
            return lines->line;
        }
    }
    return NULL;
}
