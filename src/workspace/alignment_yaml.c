#include "workspace/alignment_yaml.h"

#include "traceset/traceset.h"

void tw_alignment_write(TwYamlWriter *writer, const TwTraceset *traceset, const TwTrace *trace)
{
	const TwAlignment alignment = tw_traceset_alignment(traceset, trace);
	const TwMember *parent = tw_traceset_member(traceset, trace)->parent;
	tw_yaml_write_integer(writer, "offset_ns", alignment.offset);
	/* The part of that which a later :offset for the whole traceset replaces. */
	if (parent->own.offset)
		tw_yaml_write_integer(writer, "traceset_offset_ns", parent->own.offset);
	if (alignment.drift) {
		tw_yaml_write_integer(writer, "drift_ps_per_s", alignment.drift);
		tw_yaml_write_integer(writer, "pivot_ns", alignment.pivot);
	}
	if (alignment.uncertainty)
		tw_yaml_write_integer(writer, "uncertainty_ns", alignment.uncertainty);
	if (alignment.by != TW_ALIGNED_NOT)
		tw_yaml_write_string(writer, "aligned_by", tw_aligned_by_name(alignment.by));
}

static bool read_optional(const TwYaml *entry, const char *key, int64_t *value)
{
	return tw_yaml_read_integer(tw_yaml_find(entry, key), value, NULL);
}

static bool read_alignment(const TwYaml *entry, TwAlignment *alignment)
{
	*alignment = (TwAlignment){ 0 };
	const char *by = NULL;
	tw_yaml_read_string(tw_yaml_find(entry, "aligned_by"), &by, NULL);
	for (TwAlignedBy known = 0; tw_aligned_by_name(known); known++)
		if (g_strcmp0(by, tw_aligned_by_name(known)) == 0)
			alignment->by = known;
	return read_optional(entry, "offset_ns", &alignment->offset) &&
	       read_optional(entry, "drift_ps_per_s", &alignment->drift) &&
	       read_optional(entry, "pivot_ns", &alignment->pivot) &&
	       read_optional(entry, "uncertainty_ns", &alignment->uncertainty);
}

/* Only if all its traces were saved with that offset around them: they may be grouped otherwise this time. */
static void restore_traceset_offset(TwTraceset *traceset, const TwMember *inner,
                                    const TwYaml *const *entry_of)
{
	TwDuration shared = 0;
	for (size_t i = 0; i < tw_member_child_count(inner); i++) {
		const TwTrace *trace = tw_member_child(inner, i)->trace;
		TwDuration offset = 0;
		if (!trace || !entry_of[trace->index] ||
		    !read_optional(entry_of[trace->index], "traceset_offset_ns", &offset) || (i && offset != shared))
			return;
		shared = offset;
	}
	if (shared)
		tw_traceset_set_member_offset(traceset, inner, shared, NULL);
}

void tw_alignments_restore(TwTraceset *traceset, const TwYaml *entries, const GPtrArray *traces,
                           GPtrArray *given)
{
	g_autofree const TwYaml **entry_of = g_new0(const TwYaml *, traceset->traces->len);
	for (guint i = 0; i < traces->len; i++) {
		const TwTrace *trace = g_ptr_array_index(traces, i);
		if (!g_ptr_array_find(given, trace, NULL))
			entry_of[trace->index] = tw_yaml_child(entries, i);
	}
	for (size_t i = 0; i < tw_member_child_count(traceset->root); i++)
		restore_traceset_offset(traceset, tw_member_child(traceset->root, i), entry_of);
	for (guint i = 0; i < traceset->traces->len; i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		TwAlignment saved;
		if (entry_of[i] && read_alignment(entry_of[i], &saved) &&
		    !tw_alignment_equal(saved, tw_traceset_alignment(traceset, trace)))
			tw_traceset_set_alignment(traceset, trace, saved, NULL);
	}
}
