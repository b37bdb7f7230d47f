#include "content/faults.h"

#include "content/prefab/character.h"

#include <stdarg.h>
#include <stdio.h>

bool mg_fault(mg_faults *faults, mg_status status, const char *format, ...)
{
    if (mg_faults_enough(faults))
        return false;
    mg_error raw;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw.detail, sizeof raw.detail, format, arguments);
    va_end(arguments);

    mg_error fault;
    mg_error_set(&fault, "%s", raw.detail);
    if (faults->count++ == 0) {
        *faults->error = fault;
        faults->status = status;
    }
    if (faults->listener)
        faults->listener(faults->context, fault.detail);
    return false;
}

bool mg_fault_no_memory(mg_faults *faults)
{
    mg_fault(faults, MG_NO_MEMORY, "out of memory");
    faults->fatal = true;
    return false;
}

static mg_error describe_cell(const mg_pack *pack, const mg_prefab *prefab, int32_t cell, const char *reason)
{
    const mg_symbol *symbol = &pack->symbols[prefab->cells[cell]];
    mg_glyph glyph = mg_character_glyph(symbol->character);
    /* What an editor's file named has no character. */
    const char *name = symbol->entity ? symbol->entity : pack->legend.entries[symbol->tile].name;
    mg_error text;
    mg_error_set(&text, "%s:%d:%d: '%s' %s", prefab->file, prefab->margin.y + cell / prefab->width + 1,
                 prefab->margin.x + cell % prefab->width + 1, glyph.text[0] ? glyph.text : name, reason);
    return text;
}

void mg_warn_at_cell(const mg_faults *faults, const mg_pack *pack, const mg_prefab *prefab, int32_t cell,
                     const char *remark)
{
    if (faults->warn)
        faults->warn(faults->context, describe_cell(pack, prefab, cell, remark).detail);
}

bool mg_fault_at_cell(mg_faults *faults, const mg_pack *pack, const mg_prefab *prefab, int32_t cell,
                      const char *format, ...)
{
    mg_error reason;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason.detail, sizeof reason.detail, format, arguments);
    va_end(arguments);

    return mg_fault(faults, MG_IMPOSSIBLE, "%s", describe_cell(pack, prefab, cell, reason.detail).detail);
}
