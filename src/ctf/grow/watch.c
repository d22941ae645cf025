#include "ctf/grow/watch.h"

#include "ctf/assemble.h"
#include "ctf/grow/watched.h"

#define PACKET_PATIENCE (2 * TW_SECOND)
#define CAPTURE_PATIENCE (TW_SECOND / 4)

enum {
	/* Opening looks for undeclared events in so much of the files' ends, all told. */
	CHECKED_BYTES = 32 * 1024 * 1024,
};

struct CtfWatch {
	TwTrace *trace;
	const CtfSchema *schema;
	GPtrArray *sites;
	/* Each CtfWatched is in one of these. */
	GPtrArray *waiting; /* In no stream. */
	GPtrArray *newest;  /* Each ends a stream. */
	GPtrArray *oldest;  /* Each starts a stream of several files: a ring overwrites these first. */
	GPtrArray *middle;  /* There may be thousands, so they take turns to be looked at. */
	guint turn;
	bool is_outgrown;
};

static GPtrArray *new_file_list(void)
{
	return g_ptr_array_new_with_free_func((GDestroyNotify)ctf_watched_free);
}

static CtfWatched *file_at(const GPtrArray *files, guint index)
{
	return g_ptr_array_index(files, index);
}

CtfWatch *ctf_watch_new(void)
{
	CtfWatch *watch = g_new0(CtfWatch, 1);
	watch->sites = g_ptr_array_new_with_free_func((GDestroyNotify)ctf_site_free);
	watch->waiting = new_file_list();
	watch->newest = new_file_list();
	watch->oldest = new_file_list();
	watch->middle = new_file_list();
	return watch;
}

void ctf_watch_free(CtfWatch *watch)
{
	if (!watch)
		return;
	g_ptr_array_unref(watch->waiting);
	g_ptr_array_unref(watch->newest);
	g_ptr_array_unref(watch->oldest);
	g_ptr_array_unref(watch->middle);
	g_ptr_array_unref(watch->sites);
	g_free(watch);
}

void ctf_watch_add_site(CtfWatch *watch, CtfSite *site)
{
	g_ptr_array_add(watch->sites, site);
}

/* This comes before any file is measured, so that one that has a successor is seen complete. */
static bool find_files(CtfWatch *watch)
{
	bool is_sound = true;
	for (guint i = 0; i < watch->sites->len; i++) {
		CtfSite *site = g_ptr_array_index(watch->sites, i);
		g_autoptr(GPtrArray) paths = g_ptr_array_new();
		is_sound &= ctf_site_find_files(site, paths);
		for (guint p = 0; p < paths->len; p++)
			g_ptr_array_add(watch->waiting, ctf_watched_new(site, g_ptr_array_index(paths, p)));
	}
	return is_sound;
}

static int compare_files(gconstpointer a_element, gconstpointer b_element)
{
	const CtfWatched *a = *(CtfWatched *const *)a_element;
	const CtfWatched *b = *(CtfWatched *const *)b_element;
	if (!ctf_watched_first(a) || !ctf_watched_first(b))
		return !ctf_watched_first(a) - !ctf_watched_first(b);
	return ctf_compare_files(a->tail->file, b->tail->file);
}

/* Leaves them in the order in which they would be joined. */
static void open_waiting_files(CtfWatch *watch, uint64_t reach, GPtrArray *notices)
{
	for (guint i = 0; i < watch->waiting->len; i++) {
		CtfWatched *file = file_at(watch->waiting, i);
		if (ctf_watched_open(file, watch->trace, watch->schema, reach, notices))
			continue;
		ctf_site_forget(file->site, file->path);
		g_ptr_array_remove_index(watch->waiting, i--);
	}
	g_ptr_array_sort(watch->waiting, compare_files);
}

static bool leads_to(const CtfWatched *file, const CtfWatched *next)
{
	const CtfPacket *last = file->tail && file->tail->last ? file->tail->last : ctf_watched_first(file);
	return last && ctf_watched_first(next) && ctf_packet_leads_to(last, ctf_watched_first(next));
}

/* A stream must not go on past packets that wait for metadata. */
static void queue_behind(const CtfWatched *file, CtfWatched *next)
{
	if (leads_to(file, next) && file->tail->awaits_metadata)
		ctf_tail_hold_all(next->tail);
}

void ctf_watch_open_files(CtfWatch *watch, TwTrace *trace, const CtfSchema *schema, GPtrArray *files,
                          GPtrArray *notices)
{
	watch->trace = trace;
	watch->schema = schema;
	const bool has_packets = schema->stream_count == 0 || schema->streams->stream_class->packet_context;
	tw_trace_let_grow(trace, has_packets ? PACKET_PATIENCE : CAPTURE_PATIENCE);
	find_files(watch);
	open_waiting_files(watch, CHECKED_BYTES / MAX(watch->waiting->len, 1) + 1, notices);
	for (guint i = 0; i < watch->waiting->len; i++) {
		CtfWatched *file = file_at(watch->waiting, i);
		CtfWatched *next = i + 1 < watch->waiting->len ? file_at(watch->waiting, i + 1) : NULL;
		if (next)
			queue_behind(file, next);
		if (ctf_watched_taken(file) == 0)
			continue;
		if (next && ctf_watched_taken(next) > 0 && leads_to(file, next))
			ctf_tail_take_rest(file->tail, file->sighting.size);
		if (!ctf_packet_has_size(ctf_watched_first(file)))
			trace->patience = CAPTURE_PATIENCE;
		g_ptr_array_add(files, ctf_packet_file_ref(file->tail->file));
	}
}

void ctf_watch_start(CtfWatch *watch, const GPtrArray *files)
{
	g_autoptr(GHashTable) lists = g_hash_table_new(NULL, NULL);
	g_autoptr(GHashTable) ended = g_hash_table_new(NULL, NULL);
	const GPtrArray *streams = watch->trace->streams;
	for (guint i = 0; i < files->len; i++)
		g_hash_table_insert(lists, g_ptr_array_index(files, i), watch->middle);
	for (guint i = 0; i < streams->len; i++) {
		CtfStream *stream = g_ptr_array_index(streams, i);
		const CtfPart *last = ctf_stream_last_part(stream);
		g_hash_table_insert(lists, ctf_stream_part(stream, 0)->file, watch->oldest);
		if (last->end == tw_file_size(last->file->file))
			g_hash_table_insert(ended, last->file, stream);
	}
	for (guint i = watch->waiting->len; i-- > 0;) {
		CtfWatched *file = file_at(watch->waiting, i);
		if (ctf_watched_taken(file) == 0)
			continue;
		file->stream = g_hash_table_lookup(ended, file->tail->file);
		GPtrArray *list = file->stream ? watch->newest : g_hash_table_lookup(lists, file->tail->file);
		file->is_stray = !list;
		if (file->is_stray) {
			g_clear_pointer(&file->tail, ctf_tail_free);
			continue;
		}
		ctf_site_keep(file->site, file->path);
		g_ptr_array_add(list, g_ptr_array_steal_index(watch->waiting, i));
	}
}

static bool is_as_it_was(CtfWatch *watch, bool is_final)
{
	for (guint i = 0; i < watch->sites->len; i++)
		if (ctf_site_has_other_metadata(g_ptr_array_index(watch->sites, i)))
			return false;
	for (guint i = 0; i < watch->oldest->len; i++)
		if (!ctf_watched_is_unchanged(file_at(watch->oldest, i)))
			return false;
	for (guint i = 0; i < (is_final ? watch->middle->len : MIN(watch->middle->len, 1)); i++)
		if (!ctf_watched_is_unchanged(file_at(watch->middle, watch->turn++ % watch->middle->len)))
			return false;
	return true;
}

static bool lengthen_streams(const CtfWatch *watch, bool *is_longer)
{
	for (guint i = 0; i < watch->newest->len; i++) {
		CtfWatched *file = file_at(watch->newest, i);
		const uint64_t taken = ctf_watched_taken(file);
		const bool is_sound = ctf_watched_take(file);
		if (ctf_watched_taken(file) > taken) {
			ctf_stream_lengthen(file->stream, file->tail->opening);
			*is_longer = true;
		}
		if (!is_sound)
			return false;
	}
	return true;
}

/* Makes `next` the newest file of a stream, in place of the one at `index`. */
static void join(CtfWatch *watch, guint index, CtfWatched *next)
{
	CtfWatched *file = file_at(watch->newest, index);
	next->stream = g_steal_pointer(&file->stream);
	const bool starts_stream = next->stream->parts->len == 1;
	ctf_tail_take_rest(file->tail, file->sighting.size);
	ctf_stream_add_part(next->stream, next->tail->file, next->tail->file->first);
	ctf_stream_lengthen(next->stream, next->tail->opening);
	ctf_site_keep(next->site, next->path);
	g_ptr_array_add(starts_stream ? watch->oldest : watch->middle, file);
	watch->newest->pdata[index] = next;
}

/* False if one of them begins a stream. */
static bool join_waiting_files(CtfWatch *watch, bool *is_longer)
{
	for (guint i = 0; i < watch->waiting->len; i++) {
		CtfWatched *next = file_at(watch->waiting, i);
		if (i > 0)
			queue_behind(file_at(watch->waiting, i - 1), next);
		if (ctf_watched_taken(next) == 0)
			continue;
		guint index = 0;
		while (index < watch->newest->len && !leads_to(file_at(watch->newest, index), next))
			index++;
		if (index == watch->newest->len || ctf_watched_first(next)->has_foreign_uuid !=
		                                       file_at(watch->newest, index)->tail->file->has_foreign_uuid)
			return false;
		queue_behind(file_at(watch->newest, index), next);
		if (ctf_watched_taken(next) == 0)
			continue;
		join(watch, index, g_ptr_array_steal_index(watch->waiting, i--));
		*is_longer = true;
	}
	return true;
}

static bool holds_back(const CtfWatch *watch)
{
	bool holds = false;
	for (guint i = 0; i < watch->sites->len; i++)
		holds |= ((const CtfSite *)g_ptr_array_index(watch->sites, i))->metadata_has_rest;
	for (guint i = 0; i < watch->waiting->len; i++)
		holds |= file_at(watch->waiting, i)->sighting.size > 0 && !file_at(watch->waiting, i)->is_stray;
	for (guint i = 0; i < watch->newest->len; i++) {
		const CtfWatched *file = file_at(watch->newest, i);
		const bool is_capture = !ctf_packet_has_size(ctf_watched_first(file));
		holds |= ctf_watched_taken(file) < file->sighting.size ||
		         (is_capture && (!file->stream->is_prepared || file->stream->ends_within_event));
	}
	return holds;
}

static bool take_in(CtfWatch *watch, bool is_final, bool *is_longer)
{
	if (!find_files(watch) || !is_as_it_was(watch, is_final) || !lengthen_streams(watch, is_longer))
		return false;
	g_autoptr(GPtrArray) untold = tw_notice_array_new();
	open_waiting_files(watch, CHECKED_BYTES, untold);
	return join_waiting_files(watch, is_longer) && !(is_final && holds_back(watch));
}

TwGrowth ctf_watch_grow(CtfWatch *watch, bool is_final)
{
	bool is_longer = false;
	watch->is_outgrown = watch->is_outgrown || !take_in(watch, is_final, &is_longer);
	if (watch->is_outgrown)
		return TW_GROWTH_OUTGROWN;
	return is_longer ? TW_GROWTH_LONGER : TW_GROWTH_NONE;
}
