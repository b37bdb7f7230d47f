/* Choosing a format by the Accept header (RFC 9110, section 12.5.1). */
#include "service/request/route.h"

#include <string.h>
#include <strings.h>

enum { DEFAULT_FORMAT = 0 };

/* How closely a range fits a type. The closest gives the type its quality. */
typedef enum { NO_FIT, FITS_ANY, FITS_KIND, FITS_EXACTLY } fit;

static fit fit_of(mg_span range, const char *media_type)
{
    size_t kind_size = strcspn(media_type, "/") + 1;
    if (range.size == strcspn(media_type, ";") && strncasecmp(range.start, media_type, range.size) == 0)
        return FITS_EXACTLY;
    if (range.size == kind_size + 1 && range.start[kind_size] == '*' &&
        strncasecmp(range.start, media_type, kind_size) == 0)
        return FITS_KIND;
    return range.size == strlen("*/*") && strncmp(range.start, "*/*", range.size) == 0 ? FITS_ANY : NO_FIT;
}

/* In thousandths, from the parameters that follow a range. */
static int64_t quality_of(const char *parameters)
{
    static const mg_param quality = MG_DECIMAL("q", 0, MG_DECIMAL_ONE, MG_DECIMAL_ONE, "");
    int64_t value = quality.fallback;
    while (*(parameters += strcspn(parameters, ";,")) == ';') {
        parameters += strspn(parameters, "; \t");
        char text[sizeof "0.000"];
        mg_error unused;
        if (sscanf(parameters, "%*1[qQ]=%5[0-9.]", text) == 1 &&
            mg_param_parse(&quality, text, &value, &unused) == MG_OK)
            break;
    }
    return value;
}

/* Higher is better: by quality, then by how closely the client named the type. 0 is unacceptable. */
static int64_t rank_of(const char *accept, const char *media_type)
{
    fit closest = NO_FIT;
    int64_t quality = 0;
    while (*(accept += strspn(accept, ", \t"))) {
        mg_span range = {accept, strcspn(accept, ",; \t")};
        fit this_fit = fit_of(range, media_type);
        if (this_fit > closest) {
            closest = this_fit;
            quality = quality_of(accept);
        }
        accept += strcspn(accept, ",");
    }
    return quality ? quality * (FITS_EXACTLY + 1) + closest : 0;
}

static bool names_html(const char *accept)
{
    return rank_of(accept, "text/html") % (FITS_EXACTLY + 1) == FITS_EXACTLY;
}

int mg_accepted_format(const char *accept, bool for_level)
{
    /* A browser's address bar lists XML and images too, but its user expects what curl shows. */
    if (!accept || strcmp(accept, "*/*") == 0 || names_html(accept))
        return DEFAULT_FORMAT;
    int best = DEFAULT_FORMAT;
    int64_t best_rank = 0;
    for (int i = 0; mg_formats[i]; i++) {
        if (mg_formats[i]->dungeons_only && !for_level)
            continue;
        int64_t rank = rank_of(accept, mg_formats[i]->media_type);
        if (rank > best_rank) {
            best = i;
            best_rank = rank;
        }
    }
    return best;
}
