/* The tree, and below it the details of the current row. */
#include "ui/text.h"
#include "views/tracing/tracing.h"

enum {
	INDENT = 2,
	DETAIL_LINES = 3,
	HEIGHT_FOR_DETAILS = 9,
	SHORTEST_LABEL = 14,
};

int tracing_page(const Tracing *tracing)
{
	const int height = tracing->base.height;
	return MAX(1, height - (height >= HEIGHT_FOR_DETAILS ? DETAIL_LINES : 0));
}

/* What goes at the right of a row; or NULL. */
static char *spell_aside(const TracingRow *row, Role *role)
{
	*role = ROLE_FAINT;
	if (row->kind == TRACING_SESSION) {
		*role = tw_session_is_recording(row->session) ? ROLE_USER : ROLE_FAINT;
		return g_strdup(tw_session_is_recording(row->session) ? "recording" : "stopped");
	}
	if (row->kind == TRACING_GROUP)
		return g_strdup_printf("%zu/%zu", row->enabled, row->members);
	if (row->kind != TRACING_CHANNEL)
		return NULL;
	const uint64_t events = tw_channel_lost_events(row->channel);
	const uint64_t packets = tw_channel_lost_packets(row->channel);
	if (events == 0 && packets == 0)
		return g_strdup_printf("%s channel%s", tw_domain_name(row->domain),
		                       tw_channel_is_enabled(row->channel) ? "" : ", off");
	*role = ROLE_WARNING;
	return g_strdup_printf("%s %slost", tw_format_count(events ? events : packets).text,
	                       events ? "" : "packets ");
}

static Role label_role(const TracingRow *row)
{
	if (row->kind == TRACING_SESSION)
		return ROLE_STRONG;
	if (row->kind == TRACING_CHANNEL)
		return ROLE_LABEL;
	return row->enabled > 0 ? ROLE_EVENT_NAME : ROLE_FAINT;
}

static void draw_row(const TracingRow *row, const Canvas *line)
{
	int x = 1 + row->depth * INDENT;
	if (row->can_fold)
		canvas_text(line, x, 0, ROLE_FAINT,
		            row->is_open ? canvas_glyph(line, "▾", "v") : canvas_glyph(line, "▸", "+"));
	x += INDENT;
	if (row->members > 0) {
		const char *some = row->enabled == row->members ? "[x] " : "[-] ";
		x = canvas_text(line, x, 0, row->enabled > 0 ? ROLE_TEXT : ROLE_FAINT,
		                row->enabled > 0 ? some : "[ ] ");
	}
	Role role = ROLE_FAINT;
	g_autofree char *aside = spell_aside(row, &role);
	/* Under its provider, a name need not begin with that. */
	const char *colon = row->kind == TRACING_TRACEPOINT && row->depth > 1 ? strchr(row->label, ':') : NULL;
	const char *label = colon ? colon + 1 : row->label;
	int right = line->width - 1;
	if (aside &&
	    right - canvas_measure(line, aside) - 1 - x >= MIN(canvas_measure(line, label), SHORTEST_LABEL))
		right = canvas_text_right(line, right, 0, role, aside) - 1;
	canvas_text_elided(line, x, 0, MAX(right - x, 1), label_role(row), label);
}

static void describe_session(const Tracing *tracing, const TwSession *session, GString *text)
{
	g_string_printf(text, "%s%s, to %s", tw_session_kind_name(tw_session_kind(session)),
	                tracing_is_watched(tracing, session) ? ", open here" : "",
	                *tw_session_destination(session) ? tw_session_destination(session) : "nowhere");
}

static void describe_channel(const TwChannel *channel, GString *text)
{
	g_string_printf(text, "%" G_GUINT64_FORMAT " buffers of %s for each CPU, %s; when full, %s",
	                tw_channel_buffer_count(channel), tw_format_size(tw_channel_buffer_size(channel)).text,
	                tw_buffer_scope_name(tw_channel_scope(channel)),
	                tw_when_full_name(tw_channel_when_full(channel)));
}

static void describe_tracepoint(const TracingRow *row, GString *text)
{
	g_string_assign(text, row->label);
	for (size_t i = 0; tw_tracepoint_field_name(row->tracepoint, i); i++)
		g_string_append_printf(text, "%s%s%s", i == 0 ? " (" : ", ",
		                       tw_tracepoint_field_name(row->tracepoint, i),
		                       tw_tracepoint_field_name(row->tracepoint, i + 1) ? "" : ")");
	for (size_t i = 0; i < tw_session_rule_count(row->session); i++) {
		const TwTracingRule *rule = tw_session_rule(row->session, i);
		if (tw_tracing_rule_is_enabled(rule) && tw_tracing_rule_filter(rule) &&
		    tw_tracing_rule_domain(rule) == row->domain &&
		    g_str_equal(tw_tracing_rule_pattern(rule), row->label))
			g_string_append_printf(text, " if %s", tw_tracing_rule_filter(rule));
	}
}

static void draw_details(const Tracing *tracing, const TracingRow *row, const Canvas *canvas)
{
	g_autoptr(GString) text = g_string_new(row->label);
	if (row->kind == TRACING_SESSION)
		describe_session(tracing, row->session, text);
	else if (row->kind == TRACING_CHANNEL)
		describe_channel(row->channel, text);
	else if (row->kind == TRACING_TRACEPOINT)
		describe_tracepoint(row, text);
	else if (row->kind == TRACING_GROUP)
		g_string_append_printf(text, ": %zu of %zu tracepoints are on", row->enabled, row->members);
	else if (row->kind == TRACING_NOTE)
		g_string_assign(text, ":enable-tracepoints PATTERN is for programs yet to run");
	canvas_fill(canvas, (Rect){ 0, 0, canvas->width, 1 }, ROLE_BORDER, canvas_glyph(canvas, "┄", "."));
	g_auto(GStrv) lines =
		text_wrap(text->str, MAX(canvas->width - 2, 1), browser_charset(tracing->base.browser));
	for (int y = 0; lines[y]; y++)
		canvas_text(canvas, 1, y + 1, ROLE_TEXT, lines[y]);
}

static void draw_nothing(const Tracing *tracing, const Canvas *canvas)
{
	g_autofree char *key = browser_key_for(tracing->base.browser, &tracing->base, "create-session");
	g_autofree char *text = NULL;
	if (!tracing->survey)
		text = g_strdup("Asking the tracer");
	else if (tracing->survey->advice)
		text = g_strdup(tracing->survey->advice);
	else
		text = g_strdup_printf("There are no tracing sessions. %s makes one.", key);
	canvas_placeholder(canvas, text);
}

void tracing_draw(View *view, const Canvas *canvas)
{
	const Tracing *tracing = (Tracing *)view;
	const TracingRow *current = tracing_current(tracing);
	if (!current) {
		draw_nothing(tracing, canvas);
		return;
	}
	const int page = tracing_page(tracing);
	const int top = tracing->scroller.top;
	for (int y = 0; y < MIN(page, (int)tracing->rows->len - top); y++) {
		const Canvas line = canvas_part(canvas, (Rect){ 0, y, canvas->width, 1 });
		draw_row(&g_array_index(tracing->rows, TracingRow, top + y), &line);
	}
	const int y = tracing->scroller.current - top;
	canvas_text(canvas, 0, y, ROLE_CURSOR, ">");
	canvas_overlay(canvas, (Rect){ 0, y, canvas->width, 1 }, view_row_overlay(view));
	if (canvas->height >= HEIGHT_FOR_DETAILS) {
		const Canvas below = canvas_part(canvas, (Rect){ 0, page, canvas->width, DETAIL_LINES });
		draw_details(tracing, current, &below);
	}
}
