/* Machines whose clocks are wrong in known ways, and that talk over TCP. Times are true ones, from 0. */
#pragma once

#include <criterion/criterion.h>
#include <inttypes.h>

#include "tests/support/files.h"
#include "tests/support/lttng.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"
#include "tracewalk/sync.h"

#define MICROSECOND INT64_C(1000)
#define MILLISECOND INT64_C(1000000)
/* When the machines booted. */
#define BOOT (INT64_C(1700000000) * TW_SECOND)

typedef struct {
	const char *folder; /* In the world's; its kernel trace is in `folder`/kernel. */
	const char *name;
	TwDuration offset;
	int64_t ppm;
	bool has_add_on;  /* In place of LTTng's events. */
	bool has_bond;    /* It sees each segment on two devices. */
	bool is_deaf;     /* It records nothing that it receives. */
	TwDuration jump;  /* Added from now on. */
	char boot_id[37]; /* This and the rest are filled in. */
	TestTrace *trace;
	TestStream *stream;
} Host;

typedef struct {
	uint32_t seq;
	uint32_t ack;
	uint16_t port;
} Segment;

typedef struct {
	const char *folder;
	GRand *random;
	TwTime now;
	Host *hosts;
	size_t count;
	/* From world_sync(). */
	TwTraceset *traceset;
	TwSync *sync;
} World;

World world_new(Host *hosts, size_t count, guint32 seed);
void world_clear(World *world);
Segment world_segment(World *world);
/* The host sends or receives it now. */
void world_record(World *world, Host *host, bool is_sent, Segment segment);
/* A new segment, which takes from one to three times `latency`. */
void world_send(World *world, Host *from, Host *to, TwDuration latency);
/* `count` segments each way, some 10 ms apart. */
void world_talk(World *world, Host *a, Host *b, unsigned count, TwDuration latency);
/* Ends the traces and opens them. */
void world_open(World *world);
/* Opens them if need be, and works out their alignments. */
void world_sync(World *world);

const TwTrace *world_trace(const World *world, const char *name);
TwAlignment world_alignment(const World *world, const char *name);
/* What the host's clock showed at `time`. */
TwTime host_time(const Host *host, TwTime time);
/* At both ends of the recording the host is within its uncertainty of the first, and that is at most `bound`.
 */
void expect_aligned(const World *world, const Host *host, TwDuration bound);
/* The only warning holds `part`; or there is none if that is NULL. */
void expect_warning(const World *world, const char *part);

/* A user-space trace with one `tick`, `uptime` after `zero`. `boot_id` may be NULL. */
void write_ticks(const char *path, const char *host, const char *boot_id, TwTime zero, TwDuration uptime);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(World, world_clear)
