#include "base/reply.h"

void sward_reply_file(sward_reply *reply, const void *bytes, size_t size) {
    if (reply->is_answered || reply->request != REQUEST_READ || (!bytes && size > 0))
        return;
    reply->is_answered = true;
    reply->status = sward_file_copy(reply->result, reply->memory, bytes, size, reply->name,
                                    reply->limit, reply->error);
}

void sward_reply_error(sward_reply *reply, const char *cause) {
    static const char *const verbs[] = {
        [REQUEST_READ] = "read", [REQUEST_DECODE] = "decoded", [REQUEST_WRITE] = "written"};
    if (reply->is_answered)
        return;
    reply->is_answered = true;
    sward_status status = reply->request == REQUEST_WRITE ? SWARD_DISK_FAILURE : SWARD_BAD_INPUT;
    reply->status = FAIL(reply->error, status, "%s: cannot be %s: %s", sward_path_tail(reply->name),
                         verbs[reply->request], cause ? cause : "the host gave no cause");
}

void sward_reply_no_memory(sward_reply *reply) {
    reply->is_answered = true;
    reply->status = FAIL(reply->error, SWARD_OUT_OF_MEMORY,
                         "%s: cannot be written: out of memory; free some, or write less",
                         sward_path_tail(reply->name));
}

sward_status sward_reply_status(sward_reply *reply) {
    if (reply->request == REQUEST_READ)
        sward_reply_error(reply, "the host's reader did not answer with a file");
    if (reply->request == REQUEST_DECODE)
        sward_reply_error(reply, "the host's decoder did not answer with an image");
    return reply->status;
}
