/* The shop's tracepoints. lttng-ust reads this file several times over, so it cannot use #pragma once. */
#undef LTTNG_UST_TRACEPOINT_PROVIDER
#define LTTNG_UST_TRACEPOINT_PROVIDER shop
#undef LTTNG_UST_TRACEPOINT_INCLUDE
#define LTTNG_UST_TRACEPOINT_INCLUDE "tests/manual/shop-events.h"

#if !defined(SHOP_EVENTS_H) || defined(LTTNG_UST_TRACEPOINT_HEADER_MULTI_READ)
#define SHOP_EVENTS_H

#include <lttng/tracepoint.h>

LTTNG_UST_TRACEPOINT_EVENT(shop, poll, LTTNG_UST_TP_ARGS(int, ready),
                           LTTNG_UST_TP_FIELDS(lttng_ust_field_integer(int, ready, ready)))
LTTNG_UST_TRACEPOINT_EVENT(shop, query, LTTNG_UST_TP_ARGS(int, rows),
                           LTTNG_UST_TP_FIELDS(lttng_ust_field_integer(int, rows, rows)))

#endif

#include <lttng/tracepoint-event.h>
