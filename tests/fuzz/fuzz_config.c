#include "cli/config.h"
#include "service/catalog/catalog.h"

/* Pack folders are left out: they would be whatever paths the fuzzer makes up. */
static mg_status read_config(mg_options *options, const char *text, size_t size, mg_error *error)
{
    MG_TRY(mg_config_parse(options, "folder/config.json", text, size, error));
    if (!options->presets)
        return MG_OK;
    mg_catalog *catalog = NULL;
    mg_catalog_options configured = {.seed = options->of[MG_OPT_SEED].text, .presets = options->presets};
    MG_TRY(mg_catalog_open(&configured, &catalog, error));
    mg_catalog_release(catalog);
    return MG_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    mg_options options = {0};
    mg_error error = {""};
    if (read_config(&options, (const char *)bytes, size, &error) != MG_OK && !error.detail[0])
        abort();
    mg_options_free(&options);
    return 0;
}
