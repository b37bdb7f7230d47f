#include "http/codes.h"

#include <microhttpd.h>

const unsigned mg_codes[MG_CODE_COUNT] = {
    MHD_HTTP_OK,
    MHD_HTTP_NO_CONTENT,
    MHD_HTTP_NOT_MODIFIED,
    MHD_HTTP_BAD_REQUEST,
    MHD_HTTP_NOT_FOUND,
    MHD_HTTP_METHOD_NOT_ALLOWED,
    MHD_HTTP_REQUEST_TIMEOUT,
    MHD_HTTP_CONFLICT,
    MHD_HTTP_CONTENT_TOO_LARGE,
    MHD_HTTP_URI_TOO_LONG,
    MHD_HTTP_UNPROCESSABLE_CONTENT,
    MHD_HTTP_INTERNAL_SERVER_ERROR,
    MHD_HTTP_NOT_IMPLEMENTED,
    MHD_HTTP_SERVICE_UNAVAILABLE,
};

unsigned mg_code_of(mg_status status)
{
    switch (status) {
    case MG_OK:
        return MHD_HTTP_OK;
    case MG_INVALID:
        return MHD_HTTP_BAD_REQUEST;
    case MG_NOT_FOUND:
        return MHD_HTTP_NOT_FOUND;
    case MG_WRONG_METHOD:
        return MHD_HTTP_METHOD_NOT_ALLOWED;
    case MG_WRONG_VERSION:
        return MHD_HTTP_CONFLICT;
    case MG_TOO_LARGE:
        return MHD_HTTP_CONTENT_TOO_LARGE;
    case MG_IMPOSSIBLE:
        return MHD_HTTP_UNPROCESSABLE_CONTENT;
    case MG_BUSY:
    case MG_NO_MEMORY:
        return MHD_HTTP_SERVICE_UNAVAILABLE;
    case MG_SYSTEM:
        break;
    }
    return MHD_HTTP_INTERNAL_SERVER_ERROR;
}
