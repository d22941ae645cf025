/* The rows for what is known of an event beside its fields: its name, time, trace and thread. */
#include "views/fields/builder.h"

#include <inttypes.h>

#include "base/text.h"
#include "base/value.h"
#include "views/log_entry.h"

enum {
	FACT_NAME_WIDTH = 5
};

G_GNUC_PRINTF(5, 6)
static void add_fact(const Builder *builder, const TreeRow *parent, const char *name, Role role,
                     const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	Phrase *phrase = tree_new_phrase(builder->tree);
	phrase_add(phrase, role, text);
	tree_add_wrapped(builder, tree_child_row(builder, parent, name, FACT_NAME_WIDTH), phrase);
}

/* A fact that filters know by the same name. */
static void add_builtin(const Builder *builder, const TreeRow *parent, const char *name, Role role,
                        TwValue value)
{
	TreeRow row = tree_child_row(builder, parent, name, FACT_NAME_WIDTH);
	g_autoptr(GString) text = g_string_new(NULL);
	if (value.kind == TW_VALUE_STRING) {
		tw_text_append_safe(text, value.bytes.data, value.bytes.length);
		value.bytes.data =
			g_string_chunk_insert_len(builder->tree->strings, value.bytes.data, (gssize)value.bytes.length);
	} else {
		g_string_printf(text, "%" PRId64, value.signed_int);
	}
	row.builtin = name;
	row.builtin_value = value;
	Phrase *phrase = tree_new_phrase(builder->tree);
	phrase_add(phrase, role, text->str);
	tree_add_wrapped(builder, row, phrase);
}

static void add_owner(const Builder *builder, const TreeRow *parent, const TwEvent *event)
{
	const TwOwner owner = browser_owner(builder->browser, event);
	builder->tree->may_improve = owner.may_improve;
	if (owner.comm.length > 0)
		add_builtin(builder, parent, "comm", ROLE_LABEL, tw_value_text(owner.comm));
	if (owner.tid != TW_NO_ID)
		add_builtin(builder, parent, "tid", ROLE_NUMBER, tw_value_signed(owner.tid));
	if (owner.pid != TW_NO_ID)
		add_builtin(builder, parent, "pid", ROLE_NUMBER, tw_value_signed(owner.pid));
}

static void add_time(const Builder *builder, const TreeRow *parent, const char *name, TwTime time)
{
	if (time != TW_TIME_MIN && time != TW_TIME_MAX)
		add_fact(
			builder, parent, name, ROLE_TIME, "%s",
			tw_format_time(time, TW_TIME_DATE, tw_workspace_zone(browser_workspace(builder->browser))).text);
}

static void add_notice(const Builder *builder, const TreeRow *parent, const TwEvent *event)
{
	const TwNotice *notice = tw_event_notice(event);
	TwRange range;
	uint64_t offset = 0;
	g_autofree char *file = g_path_get_basename(tw_notice_path(notice));
	g_autofree char *folder = g_path_get_dirname(tw_notice_path(notice));
	/* What is short comes first, so that a small pane shows it. */
	add_fact(builder, parent, "file", ROLE_TEXT, "%s", file);
	if (tw_notice_offset(notice, &offset))
		add_fact(builder, parent, "byte", ROLE_NUMBER, "%" PRIu64, offset);
	add_fact(builder, parent, "cause", ROLE_WARNING, "%s", tw_notice_cause(notice));
	if (tw_event_notice_range(event, &range)) {
		add_time(builder, parent, "from", range.begin);
		add_time(builder, parent, "to", range.end);
	}
	add_fact(builder, parent, "folder", ROLE_TEXT, "%s", folder);
}

/* The time since the row before, if that is of another trace and so in doubt. */
static void add_delta(const Builder *builder, const TreeRow *parent, const TwEvent *event, TwTime time)
{
	const Browser *browser = builder->browser;
	g_autoptr(GPtrArray) earlier = browser_neighbours(browser, -1, NULL);
	const TwEvent *before = earlier->len > 0 ? earlier->pdata[0] : NULL;
	TwTime then = 0;
	if (!before || tw_event_trace(before) == tw_event_trace(event) || tw_event_notice(before) ||
	    !tw_event_time(before, &then))
		return;
	g_autofree char *doubt = browser_spell_uncertainty(
		browser, tw_traceset_uncertainty_between(browser_traceset(browser), tw_event_trace(before),
	                                             tw_event_trace(event)));
	if (doubt)
		add_fact(builder, parent, "delta", ROLE_TIME, "%s %s",
		         tw_format_duration(tw_time_between(then, time), browser_charset(browser)).text, doubt);
}

static void add_event_time(const Builder *builder, const TreeRow *parent, const TwEvent *event, TwTime time)
{
	const Browser *browser = builder->browser;
	g_autofree char *doubt =
		browser_spell_uncertainty(browser, tw_event_uncertainty(event, browser_traceset(browser)));
	add_fact(builder, parent, "time", ROLE_TIME, "%s%s%s",
	         tw_format_time(time, TW_TIME_DATE, tw_workspace_zone(browser_workspace(browser))).text,
	         doubt ? " " : "", doubt ? doubt : "");
	add_delta(builder, parent, event, time);
}

void tree_add_facts(const Builder *builder, const TwEvent *event)
{
	TreeRow row = tree_child_row(builder, &tree_root, tw_event_notice(event) ? "notice" : "event", 0);
	TwTime time = 0;
	uint32_t cpu = 0;
	const bool open = tree_is_open(builder, &row, true);
	tree_add_row(builder, row, NULL);
	if (!open)
		return;
	if (tw_event_notice(event)) {
		add_notice(builder, &row, event);
	} else {
		add_builtin(builder, &row, "name", log_entry_name_role(tw_event_type(event)),
		            tw_value_string(tw_event_type_name(tw_event_type(event))));
		if (tw_event_time(event, &time))
			add_event_time(builder, &row, event, time);
	}
	add_builtin(builder, &row, "trace", ROLE_TEXT, tw_value_string(tw_trace_name(tw_event_trace(event))));
	if (browser_has_several_hosts(builder->browser) && *tw_trace_host(tw_event_trace(event)))
		add_fact(builder, &row, "host", ROLE_TEXT, "%s", tw_trace_host(tw_event_trace(event)));
	if (tw_event_cpu(event, &cpu))
		add_builtin(builder, &row, "cpu", ROLE_NUMBER, tw_value_signed(cpu));
	add_owner(builder, &row, event);
}
