/* The life of a request, as libmicrohttpd's callbacks. */
#pragma once

#include <microhttpd.h>

/* For MHD_OPTION_URI_LOG_CALLBACK, the only place where the target is still as it was sent. */
void *mg_exchange_begin(void *unused, const char *target, struct MHD_Connection *handle);

/* An MHD_AccessHandlerCallback. */
enum MHD_Result mg_exchange_continue(void *unused, struct MHD_Connection *handle, const char *path,
                                     const char *method, const char *version, const char *upload,
                                     size_t *upload_size, void **context);

/* An MHD_RequestCompletedCallback. */
void mg_exchange_end(void *unused, struct MHD_Connection *handle, void **context,
                     enum MHD_RequestTerminationCode how);
