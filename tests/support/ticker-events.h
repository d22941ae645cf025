/* The ticker's tracepoints. lttng-ust reads this file several times over, so it cannot use #pragma once. */
#undef LTTNG_UST_TRACEPOINT_PROVIDER
#define LTTNG_UST_TRACEPOINT_PROVIDER ticker
#undef LTTNG_UST_TRACEPOINT_INCLUDE
#define LTTNG_UST_TRACEPOINT_INCLUDE "tests/support/ticker-events.h"

#if !defined(TICKER_EVENTS_H) || defined(LTTNG_UST_TRACEPOINT_HEADER_MULTI_READ)
#define TICKER_EVENTS_H

#include <lttng/tracepoint.h>
#include <stdint.h>

/* clang-format off */
LTTNG_UST_TRACEPOINT_EVENT_CLASS(ticker, step, LTTNG_UST_TP_ARGS(uint64_t, seq, int64_t, wall_ns),
	LTTNG_UST_TP_FIELDS(
		lttng_ust_field_integer(uint64_t, seq, seq)
		lttng_ust_field_integer(int64_t, wall_ns, wall_ns)))
/* clang-format on */

LTTNG_UST_TRACEPOINT_EVENT_INSTANCE(ticker, step, ticker, begin,
                                    LTTNG_UST_TP_ARGS(uint64_t, seq, int64_t, wall_ns))
LTTNG_UST_TRACEPOINT_EVENT_INSTANCE(ticker, step, ticker, tick,
                                    LTTNG_UST_TP_ARGS(uint64_t, seq, int64_t, wall_ns))
LTTNG_UST_TRACEPOINT_EVENT_INSTANCE(ticker, step, ticker, tock,
                                    LTTNG_UST_TP_ARGS(uint64_t, seq, int64_t, wall_ns))
LTTNG_UST_TRACEPOINT_EVENT_INSTANCE(ticker, step, ticker, end,
                                    LTTNG_UST_TP_ARGS(uint64_t, seq, int64_t, wall_ns))

#endif

#include <lttng/tracepoint-event.h>
