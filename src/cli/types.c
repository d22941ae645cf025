/* tracewalk types: the event types, with their fields and how often each occurs. */
#include <inttypes.h>

#include "base/value.h"
#include "cli/walk.h"
#include "export/json.h"
#include "trace/log_level.h"

static const TwColumn columns[] = {
	{ "name", "Name", TW_COLUMN_PLAIN },     { "trace", "Trace", TW_COLUMN_PLAIN },
	{ "events", "Events", TW_COLUMN_COUNT }, { "loglevel", NULL, TW_COLUMN_PLAIN },
	{ NULL, "Level", TW_COLUMN_PLAIN },      { NULL, "Source", TW_COLUMN_PLAIN },
	{ NULL, "Fields", TW_COLUMN_PLAIN },     { "file", NULL, TW_COLUMN_PLAIN },
	{ "line", NULL, TW_COLUMN_PLAIN },       { "function", NULL, TW_COLUMN_PLAIN },
	{ "fields", NULL, TW_COLUMN_JSON },      { "context", NULL, TW_COLUMN_JSON },
};

typedef struct {
	TwEventWriter writer;
	uint64_t *counts; /* By the type's index. */
} Tally;

static void tally_event(TwEventWriter *writer, const TwEvent *event)
{
	((Tally *)writer)->counts[tw_event_type(event)->index]++;
}

static uint64_t *count_by_type(Invocation *invocation)
{
	const Options *options = &invocation->options;
	const size_t count = tw_traceset_event_type_count(invocation->traceset);
	Tally tally = { { .write = tally_event }, g_new0(uint64_t, count) };
	if (options->filter || options->begin || options->end) {
		walk_events(invocation, WALK_FORWARDS, NO_LIMIT, &tally.writer);
		return tally.counts;
	}
	invocation_totals(invocation);
	for (size_t i = 0; i < count; i++)
		tally.counts[i] = tw_index_type_count(tw_workspace_index(invocation->workspace),
		                                      tw_traceset_event_type(invocation->traceset, i));
	return tally.counts;
}

/* The structure or variant that the field is, or that its elements are; or NULL. */
static const TwFieldType *compound_in(const TwFieldType *type)
{
	while (type->kind == TW_FIELD_ARRAY || type->kind == TW_FIELD_OPTIONAL)
		type = type->children[0];
	return type->child_count > 0 ? type : NULL;
}

static void append_members(GString *text, const TwFieldType *compound)
{
	for (size_t i = 0; compound && i < compound->child_count; i++) {
		const TwFieldType *member = compound->children[i];
		g_autofree char *description = tw_field_type_describe(member);
		g_string_append_printf(text, "%s%s: %s", i ? ", " : "", member->name, description);
		if (compound_in(member)) {
			append_members(g_string_append(text, " { "), compound_in(member));
			g_string_append(text, " }");
		}
	}
}

static void write_labels(TwOutput *json, const TwFieldType *type)
{
	for (size_t i = 0; i < type->label_count; i++) {
		tw_output_string(json, i ? ", " : ", \"labels\": [");
		tw_json_string(json, tw_bytes_of(type->labels[i].name));
	}
	tw_output_string(json, type->label_count > 0 ? "]" : "");
}

/* One array with the members of all the `compounds`, of which any may be NULL. */
static void write_members(TwOutput *json, const TwFieldType *const *compounds, size_t count)
{
	const char *separator = "";
	tw_output_char(json, '[');
	for (size_t c = 0; c < count; c++) {
		for (size_t i = 0; compounds[c] && i < compounds[c]->child_count; i++, separator = ", ") {
			const TwFieldType *member = compounds[c]->children[i];
			const TwFieldType *inner = compound_in(member);
			g_autofree char *description = tw_field_type_describe(member);
			tw_output_string(json, separator);
			tw_output_string(json, "{\"name\": ");
			tw_json_string(json, tw_bytes_of(member->name));
			tw_output_string(json, ", \"type\": ");
			tw_json_string(json, tw_bytes_of(description));
			write_labels(json, member);
			if (inner) {
				tw_output_string(json, ", \"fields\": ");
				write_members(json, &inner, 1);
			}
			tw_output_char(json, '}');
		}
	}
	tw_output_char(json, ']');
}

static char *scopes_as_json(const TwEventType *type, TwScope first, TwScope last, TwAudience audience)
{
	g_autoptr(TwOutput) json = tw_output_new_in_memory(audience);
	write_members(json, &type->scopes[first], last - first + 1);
	return tw_output_take(json);
}

static void add_row(TwTable *table, const TwEventType *type, uint64_t events, TwAudience audience)
{
	g_autoptr(GString) members = g_string_new(NULL);
	append_members(members, type->scopes[TW_SCOPE_PAYLOAD]);
	g_autofree char *fields = scopes_as_json(type, TW_SCOPE_PAYLOAD, TW_SCOPE_PAYLOAD, audience);
	g_autofree char *context =
		scopes_as_json(type, TW_SCOPE_COMMON_CONTEXT, TW_SCOPE_SPECIFIC_CONTEXT, audience);
	g_autofree char *source =
		type->source_file ? g_strdup_printf("%s:%" PRIu64, type->source_file, type->source_line) : NULL;
	const TwValue level = tw_cell_number(type->log_level, type->log_level != TW_NO_LOG_LEVEL);
	const char *level_name = tw_log_level_name(type->log_level);
	const TwValue row[] = {
		tw_value_string(type->name),
		tw_value_string(tw_trace_name(type->trace)),
		tw_value_unsigned(events),
		level,
		level_name ? tw_value_string(level_name) : level,
		tw_cell_text(source),
		tw_value_string(members->str),
		tw_cell_text(type->source_file),
		tw_cell_number((int64_t)type->source_line, type->source_line > 0),
		tw_cell_text(type->source_function),
		tw_value_string(fields),
		tw_value_string(context),
	};
	tw_table_add(table, row);
}

static bool run(Invocation *invocation, GError **error)
{
	if (!invocation_open_filtered(invocation, error))
		return false;
	g_autofree uint64_t *counts = count_by_type(invocation);
	g_autoptr(TwTable) table = invocation_table(invocation, TW_COLUMNS(columns));
	uint64_t room = invocation->options.limit;
	for (size_t i = 0; room != 0 && i < tw_traceset_event_type_count(invocation->traceset); i++) {
		if (invocation->options.filter && counts[i] == 0)
			continue;
		add_row(table, tw_traceset_event_type(invocation->traceset, i), counts[i],
		        invocation->output->audience);
		room--;
	}
	return true;
}

const Subcommand types_subcommand = {
	.name = "types",
	.summary = "List the event types and their fields",
	.shared_options = OPTIONS_FORMAT | OPTIONS_RANGE | OPTIONS_FILTER | OPTIONS_LIMIT | OPTIONS_OFFSET |
	                  OPTIONS_ZONE | OPTIONS_LIVE,
	.run = run,
};
