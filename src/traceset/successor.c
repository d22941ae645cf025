#include "traceset/successor.h"

#include "traceset/cursor_private.h"
#include "traceset/follower.h"

#define REMEMBERED "identity"
enum {
	/* Renewing may take one part in this many of the time. */
	RENEWING_SHARE = 5,
	/* An identity goes by no more of a file than this. */
	IDENTIFYING_BYTES = 256 * 1024,
};

typedef struct {
	uint64_t size;
	bool is_folder; /* Its files may be overwritten in turn, so its path says more than its contents. */
	char identity[];
} Remembered;

void tw_trace_remember_identity(const TwTrace *trace)
{
	const Remembered *former = g_dataset_get_data(trace, REMEMBERED);
	const uint64_t size = tw_trace_size(trace);
	if (!trace->growth_lock || size == 0 ||
	    (former && (former->size >= IDENTIFYING_BYTES || size < 2 * former->size)))
		return;
	g_autofree char *identity = tw_trace_identity(trace);
	const size_t length = strlen(identity) + 1;
	Remembered *remembered = g_malloc(sizeof *remembered + length);
	remembered->size = size;
	remembered->is_folder = former ? former->is_folder : g_file_test(trace->path, G_FILE_TEST_IS_DIR);
	memcpy(remembered->identity, identity, length);
	g_dataset_set_data_full(trace, REMEMBERED, remembered, g_free);
}

static const TwTrace *trace_at(const TwTraceset *traceset, const char *path)
{
	for (guint i = 0; i < traceset->traces->len; i++)
		if (g_str_equal(tw_traceset_trace(traceset, i)->path, path))
			return tw_traceset_trace(traceset, i);
	return NULL;
}

const TwTrace *tw_traceset_counterpart(const TwTraceset *traceset, const TwTrace *trace)
{
	if (!trace)
		return NULL;
	const TwTrace *namesake = trace_at(traceset, trace->path);
	const Remembered *remembered = g_dataset_get_data(trace, REMEMBERED);
	if (!remembered ||
	    (namesake && (remembered->is_folder || tw_trace_has_identity(namesake, remembered->identity))))
		return namesake;
	/* Rotation has moved it. */
	for (guint i = 0; i < traceset->traces->len; i++)
		if (tw_trace_has_identity(tw_traceset_trace(traceset, i), remembered->identity))
			return tw_traceset_trace(traceset, i);
	return NULL;
}

static const TwStream *stream_at(const TwTrace *trace, const char *path)
{
	const TwStream *found = NULL;
	for (guint i = 0; path && i < trace->streams->len; i++) {
		if (g_strcmp0(tw_trace_stream(trace, i)->path, path) != 0)
			continue;
		/* A file with several streams in it tells none of them. */
		if (found)
			return NULL;
		found = tw_trace_stream(trace, i);
	}
	return found;
}

const TwStream *tw_trace_counterpart(const TwTrace *trace, const TwStream *former)
{
	if (!trace)
		return NULL;
	/* A log has another name once it has been rotated. */
	if (trace->streams->len == 1 && former->trace->streams->len == 1)
		return tw_trace_stream(trace, 0);
	/* Streams that share their numbers are named by their rank, which a newcomer can change. */
	const TwStream *same_file = stream_at(trace, former->path);
	if (same_file && stream_at(former->trace, former->path))
		return same_file;
	for (guint i = 0; i < trace->streams->len; i++) {
		const TwStream *stream = tw_trace_stream(trace, i);
		if (g_str_equal(stream->name, former->name)) {
			const TwStream *owner = stream_at(former->trace, stream->path);
			return owner && owner != former ? NULL : stream;
		}
	}
	return NULL;
}

static void carry_traceset_offsets(const TwMember *former_root, TwMember *root)
{
	for (guint i = 0; i < root->children->len; i++) {
		TwMember *inner = g_ptr_array_index(root->children, i);
		for (size_t j = 0; !inner->trace && j < tw_member_child_count(former_root); j++) {
			const TwMember *former = tw_member_child(former_root, j);
			if (!former->trace && g_str_equal(former->name, inner->name))
				inner->own = former->own;
		}
	}
	root->own = former_root->own;
}

static void carry_alignment(TwTraceset *successor, const TwTrace *trace, TwAlignment alignment)
{
	if (!trace)
		return;
	TwMember *leaf = successor->placings[trace->index].member;
	leaf->own = alignment;
	leaf->own.offset = tw_time_between(tw_member_enclosing_offset(leaf), alignment.offset);
}

/* A log that takes the place of a rotated one is on the same clock. */
static void carry_alignments(const TwTraceset *outgrown, TwTraceset *successor)
{
	carry_traceset_offsets(outgrown->root, successor->root);
	for (guint i = 0; i < outgrown->traces->len; i++) {
		const TwTrace *trace = tw_traceset_trace(outgrown, i);
		const TwAlignment alignment = tw_traceset_alignment(outgrown, trace);
		carry_alignment(successor, trace_at(successor, trace->path), alignment);
		carry_alignment(successor, tw_traceset_counterpart(successor, trace), alignment);
	}
	tw_traceset_map_clocks(successor);
}

TwTraceset *tw_traceset_open_successor(TwTraceset *outgrown, GError **error)
{
	g_return_val_if_fail(outgrown->follower, NULL);
	TwFollower *follower = outgrown->follower;
	TwLineage *lineage = follower->lineage;
	const TwDeadline start = g_get_monotonic_time();
	const bool trims = tw_keep_is_due(outgrown);
	if (trims)
		tw_keep_trim(outgrown);
	follower->is_outgrown = true;

	g_autoptr(TwOpenOptions) options = tw_open_options_copy(tw_lookout_options(follower->lookout));
	options->is_final = follower->is_complete;
	TwTraceset *successor =
		tw_traceset_open_after(tw_lookout_paths(follower->lookout), options, outgrown, error);
	if (!successor) {
		lineage->next_renewal = g_get_monotonic_time() + G_TIME_SPAN_SECOND;
		return NULL;
	}
	carry_alignments(outgrown, successor);
	tw_follow_settle(successor, outgrown);
	if (trims)
		lineage->trimmed_size = tw_keep_size(successor);
	lineage->next_renewal = start + (g_get_monotonic_time() - start) * RENEWING_SHARE;
	return successor;
}

void tw_traceset_become(TwTraceset *traceset, TwTraceset *successor)
{
	tw_cursors_carry_over(traceset, successor);
	g_dataset_destroy(traceset);
	TwTraceset former;
	memcpy(&former, traceset, sizeof former);
	memcpy(traceset, successor, sizeof former);
	memcpy(successor, &former, sizeof former);
	successor->cursors = traceset->cursors;
	traceset->cursors = former.cursors;
	tw_traceset_free(successor);
}
