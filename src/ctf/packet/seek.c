#include "ctf/packet/seek.h"

#include "ctf/thin.h"

enum {
	MOST_LANDMARKS = 4096,
	MOST_RECENT_HOPS = 65536,
	/* Going back through tiny packets, so much is hopped over at a time. */
	SHORTEST_RETREAT = 16 * 1024,
	/* Hopping through a file this small costs less than probing it. */
	TINY_FILE = 64 * 1024,
	/* So many hops cost about as much as a probe. */
	SHORT_HOP = 8,
	/* After these, every other step of a search halves the range, in case events come in bursts. */
	FREE_GUESSES = 4,
};

/* What is looked for: the last packet that starts before `offset` and opens before `time`. */
typedef struct {
	uint64_t offset;
	TwTime time;
} Target;

static bool precedes(Target target, uint64_t offset, TwTime opening)
{
	return offset < target.offset && (target.time == TW_TIME_MAX || opening < target.time);
}

/* How many landmarks are before the target. The lock is held. */
static guint count_landmarks(const CtfPacketFile *file, uint64_t from, Target target)
{
	guint low = 0;
	guint high = file->landmarks->len;
	while (low < high) {
		const guint middle = low + (high - low) / 2;
		const CtfLandmark landmark = g_array_index(file->landmarks, CtfLandmark, middle);
		if (landmark.offset <= from || precedes(target, landmark.offset, landmark.opening))
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static void remember(CtfPacketFile *file, const CtfPacket *packet)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&file->lock);
	const guint rank = count_landmarks(file, packet->offset, (Target){ 0, 0 });
	const uint64_t spacing = tw_file_size(file->file) / MOST_LANDMARKS;
	if (rank && packet->offset - g_array_index(file->landmarks, CtfLandmark, rank - 1).offset <= spacing)
		return;
	const CtfLandmark landmark = { packet->offset, packet->opening };
	g_array_insert_val(file->landmarks, rank, landmark);
	/* Those of a file that has grown lie too close. */
	if (file->landmarks->len > 2 * MOST_LANDMARKS)
		ctf_thin_out(file->landmarks);
}

/* The target is `low`, or a later packet that starts below `high`. */
typedef struct {
	CtfPacketFile *file;
	Target target;
	CtfPacket *low;
	uint64_t high;
	TwTime high_opening;  /* Roughly that of a packet at `high`; TW_TIME_MAX if none has been seen. */
	uint64_t packet_size; /* The largest that was met. */
} Search;

/* Takes `packet`, which may be NULL. Returns whether it was before the target. */
static bool narrow(Search *search, CtfPacket *packet)
{
	const bool before = packet && precedes(search->target, packet->offset, packet->opening);
	if (packet && packet->offset > search->low->offset && packet->offset < search->high) {
		remember(search->file, packet);
		search->packet_size = MAX(search->packet_size, packet->size);
		if (before) {
			ctf_packet_unref(search->low);
			search->low = ctf_packet_ref(packet);
		} else {
			search->high = packet->offset;
			search->high_opening = packet->opening;
		}
	}
	ctf_packet_unref(packet);
	return before;
}

static void narrow_by_landmarks(Search *search)
{
	CtfPacketFile *file = search->file;
	g_mutex_lock(&file->lock);
	const guint rank = count_landmarks(file, search->low->offset, search->target);
	const uint64_t below = rank ? g_array_index(file->landmarks, CtfLandmark, rank - 1).offset : 0;
	if (rank < file->landmarks->len &&
	    g_array_index(file->landmarks, CtfLandmark, rank).offset <= search->high) {
		search->high = g_array_index(file->landmarks, CtfLandmark, rank).offset;
		search->high_opening = g_array_index(file->landmarks, CtfLandmark, rank).opening;
	}
	g_mutex_unlock(&file->lock);
	if (below > search->low->offset)
		narrow(search, ctf_packet_file_at(file, below));
}

static void narrow_by_index(Search *search)
{
	const CtfPacketFile *file = search->file;
	const uint64_t count = file->index ? ctf_lttng_index_count(file->index) : 0;
	uint64_t low = 0;
	uint64_t high = count;
	CtfIndexEntry entry;
	while (low < high) {
		const uint64_t middle = low + (high - low) / 2;
		if (!ctf_lttng_index_entry(file->index, middle, &entry))
			return;
		const TwTime begin = ctf_timebase_time(&search->low->plan->timebase, entry.begin_cycles);
		if (entry.offset <= search->low->offset || precedes(search->target, entry.offset, begin))
			low = middle + 1;
		else
			high = middle;
	}
	/* A packet opens with its first event, after it begins, so the target may be one entry earlier. */
	for (uint64_t rank = low - MIN(low, 2); rank <= low && rank < count; rank++) {
		if (!ctf_lttng_index_entry(file->index, rank, &entry) || entry.offset >= search->high)
			return;
		narrow(search, ctf_packet_file_indexed(file, entry));
	}
}

/* Hopping over a few packets is cheaper than probing for one. */
static bool is_worth_probing(const Search *search, uint64_t distance)
{
	return tw_file_size(search->file->file) > TINY_FILE && search->high > search->low->offset &&
	       search->high - search->low->offset > 2 * MAX(distance, search->low->size);
}

static Search begin_search(CtfPacketFile *file, CtfPacket *from, Target target)
{
	Search search = {
		.file = file,
		.target = target,
		.low = ctf_packet_ref(from),
		.high = MIN(target.offset, tw_file_size(file->file)),
		.high_opening = TW_TIME_MAX,
		.packet_size = from->size,
	};
	narrow_by_landmarks(&search);
	if (is_worth_probing(&search, 0))
		narrow_by_index(&search);
	return search;
}

static CtfPacket *finish_by_hopping(Search *search)
{
	CtfPacketFile *file = search->file;
	GArray *hops = g_array_new(FALSE, FALSE, sizeof(uint64_t));
	g_array_append_val(hops, search->low->offset);
	search->high = UINT64_MAX;
	for (bool goes_on = true; goes_on;) {
		CtfPacket *next = ctf_packet_file_next(file, search->low, NULL);
		const uint64_t offset = next ? next->offset : tw_file_size(file->file);
		if (hops->len == MOST_RECENT_HOPS)
			g_array_remove_range(hops, 0, MOST_RECENT_HOPS / 2);
		g_array_append_val(hops, offset);
		goes_on = narrow(search, next);
	}
	g_mutex_lock(&file->lock);
	g_array_unref(file->recent_hops);
	file->recent_hops = hops;
	g_mutex_unlock(&file->lock);
	return search->low;
}

/* The last packet before `offset`, if the last hops passed there. */
static CtfPacket *recall_before(CtfPacketFile *file, const CtfPacket *from, uint64_t offset)
{
	g_mutex_lock(&file->lock);
	const uint64_t *hops = (const uint64_t *)file->recent_hops->data;
	guint count = file->recent_hops->len;
	/* Whoever asks is going backwards, and needs no later ones again. */
	while (count > 2 && hops[count - 3] >= offset)
		g_array_set_size(file->recent_hops, --count);
	while (count > 1 && hops[count - 2] >= offset)
		count--;
	const bool is_known = count > 1 && hops[count - 1] >= offset && hops[count - 2] >= from->offset;
	const uint64_t found = is_known ? hops[count - 2] : 0;
	g_mutex_unlock(&file->lock);
	return is_known ? ctf_packet_file_at(file, found) : NULL;
}

CtfPacket *ctf_packet_file_before(CtfPacketFile *file, CtfPacket *from, uint64_t offset)
{
	CtfPacket *known = recall_before(file, from, offset);
	if (known)
		return known;
	Search search = begin_search(file, from, (Target){ offset, TW_TIME_MAX });
	uint64_t searched_from = search.high;
	for (uint64_t distance = MAX(search.low->size, SHORTEST_RETREAT); is_worth_probing(&search, distance);
	     distance *= 2) {
		if (narrow(&search, ctf_packet_file_probe(file, search.high - distance, searched_from)))
			break;
		searched_from = search.high - distance;
	}
	return finish_by_hopping(&search);
}

static uint64_t halfway(const Search *search)
{
	return search->low->offset + (search->high - search->low->offset) / 2;
}

/* A little short of where the target would be if events came evenly, since hops only go forwards. */
static uint64_t guess(const Search *search)
{
	const TwTime opening = search->low->opening;
	if (search->high_opening == TW_TIME_MAX || search->high_opening <= opening)
		return halfway(search);
	const double share = (double)tw_time_between(opening, search->target.time) /
	                     (double)tw_time_between(opening, search->high_opening);
	const uint64_t span = search->high - search->low->offset;
	const uint64_t distance = (uint64_t)(CLAMP(share, 0, 1) * (double)span);
	const uint64_t margin = 2 * MIN(search->packet_size, span) + MIN(distance, span - distance) / 64;
	return search->low->offset + distance - MIN(margin, distance);
}

/* False if it has got to the target. */
static bool hop_a_little(Search *search)
{
	for (unsigned i = 0; i < 2 * SHORT_HOP; i++) {
		const uint64_t offset = search->low->offset;
		narrow(search, ctf_packet_file_next(search->file, search->low, NULL));
		if (search->low->offset == offset)
			return false;
	}
	return true;
}

CtfPacket *ctf_packet_file_bisect(CtfPacketFile *file, CtfPacket *from, uint64_t end, TwTime time)
{
	Search search = begin_search(file, from, (Target){ end, time });
	for (unsigned step = 0; is_worth_probing(&search, 0); step++) {
		const bool guesses = step < FREE_GUESSES || step % 2;
		const uint64_t aim = guesses ? guess(&search) : halfway(&search);
		if ((aim - search.low->offset) / SHORT_HOP < MIN(search.packet_size, 4 * search.low->size)) {
			if (!hop_a_little(&search))
				break;
			continue;
		}
		CtfPacket *packet = ctf_packet_file_probe(file, aim, search.high);
		if (!packet && !file->has_magic)
			break;
		if (!narrow(&search, packet))
			search.high = aim;
	}
	return finish_by_hopping(&search);
}

bool ctf_packet_file_seems_ordered(CtfPacketFile *file, const CtfPacket *last, unsigned samples)
{
	TwTime reached = file->first->opening;
	const uint64_t spacing = tw_file_size(file->file) / (samples + 1);
	for (uint64_t i = 1; i <= samples; i++) {
		g_autoptr(CtfPacket) packet = ctf_packet_file_probe(file, i * spacing, (i + 1) * spacing);
		if (!packet)
			continue;
		if (packet->opening < reached)
			return false;
		reached = packet->opening;
		remember(file, packet);
	}
	remember(file, last);
	return last->opening >= reached;
}
