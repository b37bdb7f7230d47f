/* The connections of one I/O thread, and their deadlines. All of it is for whoever has the loop's turn. */
#pragma once

#include "http/headers.h"
#include "http/server_state.h"

typedef enum {
    MG_PHASE_IDLE,      /* Until a whole request line has come. */
    MG_PHASE_RECEIVING, /* The rest of the request. */
    MG_PHASE_WAITING,   /* For a worker. */
    MG_PHASE_SENDING,
    MG_PHASE_CLOSING,
    MG_PHASE_COUNT
} mg_phase;

/* One request and its reply. */
typedef struct {
    mg_time began;
    bool headers_read;
    mg_headers headers;
    mg_buffer body;
    size_t body_charge; /* Its part of the transit budget. */
    uint64_t body_size; /* Counts what was discarded too. */
    unsigned refusal;   /* A status code to send once the body has passed, or 0. */
    mg_record record;
} mg_exchange;

typedef struct mg_connections mg_connections;

typedef struct mg_connection {
    mg_answer answer; /* First, so that a late answer leads back to its connection. */
    mg_connections *all;
    struct MHD_Connection *handle;
    int socket;
    TAILQ_ENTRY(mg_connection) in_phase;
    mg_phase phase;
    mg_time since;
    mg_buffer target;
    mg_exchange exchange;
    mg_error error;
} mg_connection;

struct mg_connections {
    mg_server_state *state;
    mg_counters *counters;
    mg_buffer log_lines;
    void (*ready)(mg_answer *answer, bool spare_thread);
    int count, limit;
    mg_time now; /* Read as a connection opens, as a request begins or ends, and in a sweep. */
    TAILQ_HEAD(, mg_connection) phases[MG_PHASE_COUNT]; /* Each in order of `since`. */
    uint64_t shortages;                                 /* As of the last sweep. */
    mg_time stop_time;                                  /* When this thread stopped listening, or 0. */
};

/* An MHD_NotifyConnectionCallback, for an mg_connections. */
void mg_connections_notify(void *context, struct MHD_Connection *handle, void **connection,
                           enum MHD_ConnectionNotificationCode event);

/* Cuts the connections that are past a deadline or in the way. */
void mg_connections_sweep(mg_connections *all);

void mg_connection_enter(mg_connection *connection, mg_phase phase);

/* Counts and logs the current request, if it got a reply. */
void mg_connection_record(mg_connection *connection, bool delivered);

/* Sends the connection's error and hangs up, at a point where libmicrohttpd would take no response. */
void mg_connection_abort(mg_connection *connection, unsigned code);
