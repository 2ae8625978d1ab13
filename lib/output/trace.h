#ifndef SWARD_OUTPUT_TRACE_H
#define SWARD_OUTPUT_TRACE_H

#include "base/fields.h"

#include <sward/trace.h>

#define TRACE_MAGIC "sward-trace"
#define TRACE_VERSION 1

extern const FieldTable sward_trace_fields;

#endif
