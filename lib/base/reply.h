/* Takes the answer of a host's callback. */
#ifndef SWARD_BASE_REPLY_H
#define SWARD_BASE_REPLY_H

#include "base/text_file.h"

typedef enum Request {
    REQUEST_READ,   /* the result is a Text */
    REQUEST_DECODE, /* the result is a Raster */
    REQUEST_WRITE   /* there is no result, and no answer means success */
} Request;

struct sward_reply {
    Request request;
    const char *name; /* of the file, for messages */
    sward_error *error;

    void *result;
    Memory *memory;  /* for the result */
    SizeLimit limit; /* of a file that is read */

    bool is_answered; /* Any later answer is ignored. */
    sward_status status;
};

/* Lets one of the library's own callbacks report that it is out of memory. */
void sward_reply_no_memory(sward_reply *reply);

/* Returns the outcome once the callback has returned. On failure there is nothing to release. */
sward_status sward_reply_status(sward_reply *reply);

#endif
