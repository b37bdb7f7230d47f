#include "cli/config.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    mg_options options = {0};
    mg_error error = {""};
    mg_status status = mg_config_parse(&options, "folder/config.json", (const char *)bytes, size, &error);
    if (status != MG_OK && !error.detail[0])
        abort();
    mg_options_free(&options);
    return 0;
}
