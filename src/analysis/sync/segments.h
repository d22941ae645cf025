/* Finding the TCP segments that each machine sent and received. */
#pragma once

#include "analysis/sync/clocks.h"
#include "analysis/sync/ledger.h"
#include "traceset/index.h"

/* The events in which a tracer records segments. As bits, they make sets. */
typedef enum {
	TW_DIALECT_LTTNG = 1 << 0,  /* net_dev_queue and net_if_receive_skb, from LTTng 2.9 on */
	TW_DIALECT_ADD_ON = 1 << 1, /* inet_sock_local_out and inet_sock_local_in */
} TwDialect;

TwDialect tw_trace_dialects(const TwTrace *trace);
/* Those of all its traces. */
TwDialect tw_clock_dialects(const TwClocks *clocks, guint clock);

/*
 * Adds them to `ledger`. NULL if fewer than two clocks have such events. `index` may be NULL; `outer` steps
 * the job.
 */
TwJob *tw_segments_job(const TwClocks *clocks, const TwIndex *index, TwLedger *ledger, const TwJob *outer);
