#include "ctf/idle.h"

#include "ctf/packet/seek.h"
#include "ctf/thin.h"

enum {
	/* Shorter runs are not worth their memory. */
	SHORTEST_RUN = 64,
	MOST_RUNS = 65536,
};

/* The offsets of its first and last packets. */
typedef struct {
	uint32_t part;
	uint64_t first;
	uint64_t last;
} IdleRun;

struct CtfIdleRuns {
	GMutex lock;
	GArray *runs;
};

CtfIdleRuns *ctf_idle_runs_new(void)
{
	CtfIdleRuns *idle = g_new0(CtfIdleRuns, 1);
	g_mutex_init(&idle->lock);
	idle->runs = g_array_new(FALSE, FALSE, sizeof(IdleRun));
	return idle;
}

void ctf_idle_runs_free(CtfIdleRuns *runs)
{
	g_array_unref(runs->runs);
	g_mutex_clear(&runs->lock);
	g_free(runs);
}

/* How many runs end before the offset. The lock is held. */
static guint count_runs(const CtfIdleRuns *idle, uint32_t part, uint64_t offset)
{
	guint low = 0;
	guint high = idle->runs->len;
	while (low < high) {
		const guint middle = low + (high - low) / 2;
		const IdleRun run = g_array_index(idle->runs, IdleRun, middle);
		if (run.part < part || (run.part == part && run.last < offset))
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* The known run that holds `stop`, or else one of that packet alone. */
static IdleRun run_at(CtfIdleRuns *idle, CtfStop stop)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&idle->lock);
	const uint64_t offset = stop.packet->offset;
	const guint rank = count_runs(idle, stop.part, offset);
	const IdleRun *run = rank < idle->runs->len ? &g_array_index(idle->runs, IdleRun, rank) : NULL;
	return run && run->part == stop.part && run->first <= offset ? *run
	                                                             : (IdleRun){ stop.part, offset, offset };
}

static void remember(CtfIdleRuns *idle, IdleRun run)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&idle->lock);
	const guint rank = count_runs(idle, run.part, run.first);
	while (rank < idle->runs->len) {
		const IdleRun known = g_array_index(idle->runs, IdleRun, rank);
		if (known.part != run.part || known.first > run.last)
			break;
		run.first = MIN(run.first, known.first);
		g_array_remove_index(idle->runs, rank);
	}
	g_array_insert_val(idle->runs, rank, run);
	if (idle->runs->len > MOST_RUNS)
		ctf_thin_out(idle->runs);
}

static bool move_within_part(CtfStop *stop, const CtfStream *stream, uint64_t offset)
{
	CtfPacket *packet = offset == stop->packet->offset
	                        ? NULL
	                        : ctf_packet_file_at(ctf_stream_part(stream, stop->part)->file, offset);
	if (!packet)
		return false;
	ctf_stop_clear(stop);
	stop->packet = packet;
	return true;
}

static bool follows_quietly(const CtfPacket *packet, const CtfPacket *next)
{
	return !ctf_packet_has_events(next) && next->offset == ctf_packet_end(packet) &&
	       next->plan == packet->plan && next->opening >= packet->opening &&
	       next->values[CTF_ROLE_DISCARDED_EVENTS] == packet->values[CTF_ROLE_DISCARDED_EVENTS] &&
	       ctf_packet_count_since(next, CTF_ROLE_SEQUENCE_NUMBER, packet->values[CTF_ROLE_SEQUENCE_NUMBER]) <=
	           1;
}

bool ctf_stop_skip_idle_run(CtfStop *stop, const CtfStream *stream)
{
	/* There, each packet may wrap the clock. */
	if (stream->is_sequential)
		return false;
	const uint64_t first = stop->packet->offset;
	size_t length = 0;
	for (;; length++) {
		if (move_within_part(stop, stream, run_at(stream->idle_runs, *stop).last))
			length += SHORTEST_RUN;
		g_auto(CtfStop) next = ctf_stop_copy(*stop);
		ctf_stop_advance(&next, stream, NULL);
		if (!next.packet || next.part != stop->part || !follows_quietly(stop->packet, next.packet))
			break;
		ctf_stop_clear(stop);
		*stop = ctf_stop_copy(next);
	}
	if (length >= SHORTEST_RUN)
		remember(stream->idle_runs, (IdleRun){ stop->part, first, stop->packet->offset });
	return length > 0;
}

void ctf_stop_advance_to_events(CtfStop *stop, const CtfStream *stream)
{
	while (stop->packet && !ctf_packet_has_events(stop->packet)) {
		ctf_stop_skip_idle_run(stop, stream);
		ctf_stop_advance(stop, stream, NULL);
	}
}

/* Hopping forwards is much the cheaper, so this looks `distance` back and learns the run from there. */
static void learn_run_before(CtfStop stop, const CtfStream *stream, uint64_t distance)
{
	const CtfPart *part = ctf_stream_part(stream, stop.part);
	const uint64_t reach = MIN(distance, stop.packet->offset - part->first->offset);
	g_auto(CtfStop) scout = { stop.part, ctf_packet_file_before(part->file, part->first,
		                                                        stop.packet->offset - reach + 1) };
	while (scout.packet && scout.part == stop.part && scout.packet->offset < stop.packet->offset)
		if (ctf_packet_has_events(scout.packet) || !ctf_stop_skip_idle_run(&scout, stream))
			ctf_stop_advance(&scout, stream, NULL);
}

void ctf_stop_retreat_to_events(CtfStop *stop, const CtfStream *stream)
{
	uint64_t passed = 0;
	for (size_t steps = 1; stop->packet && !ctf_packet_has_events(stop->packet); steps++) {
		if (steps % SHORTEST_RUN == 0)
			learn_run_before(*stop, stream,
			                 MIN(passed, (uint64_t)SHORTEST_RUN * SHORTEST_RUN * stop->packet->size));
		const uint64_t end = ctf_packet_end(stop->packet);
		move_within_part(stop, stream, run_at(stream->idle_runs, *stop).first);
		passed += end - stop->packet->offset;
		ctf_stop_retreat(stop, stream);
	}
}
