/* Only the current row's are drawn: those of every row would bury the states. */
#include "views/timeline/wakeups.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define SHORTEST_WAIT 3

typedef struct {
	int x;
	int y;
	TwValue waker;
	const TwKey *waker_key; /* Its row, if it has one; which may be out of sight. */
	TwTime time;
} Wakeup;

Wakeups wakeups_begin(const Line *current)
{
	return (Wakeups){ current, g_array_new(false, false, sizeof(Wakeup)) };
}

void wakeups_end(Wakeups *wakeups)
{
	g_array_unref(wakeups->found);
}

static const TwKey *find_row(const Line *line, const TwValue *id)
{
	char name[24];
	if (id->kind == TW_VALUE_SIGNED)
		snprintf(name, sizeof name, "%" PRId64, id->signed_int);
	else if (id->kind == TW_VALUE_UNSIGNED)
		snprintf(name, sizeof name, "%" PRIu64, id->unsigned_int);
	else
		return NULL;
	const TwKey *rows = tw_key_parent(tw_row_group_folder(line->group, line->key));
	const TwKey *folder = tw_states_child(line->states, rows, name);
	return folder ? tw_states_child(line->states, folder, line->group->state) : NULL;
}

static void find_in_column(Wakeups *wakeups, const Track *track, TwKeyScan *wakers, int x, int y)
{
	const Line *line = track->line;
	const TwRange range = track_range(track, x);
	TwInterval spans[2];
	const size_t count = tw_key_scan_read(wakers, range, spans, G_N_ELEMENTS(spans));
	for (size_t i = 0; i < count; i++) {
		if (spans[i].begin < range.begin || spans[i].value.kind == TW_VALUE_NONE)
			continue;
		const Wakeup wakeup = { x, y, spans[i].value, find_row(line, &spans[i].value), spans[i].begin };
		if (line->key == wakeups->current->key || wakeup.waker_key == wakeups->current->key)
			g_array_append_val(wakeups->found, wakeup);
		return;
	}
}

void wakeups_find(Wakeups *wakeups, const Track *track, int y)
{
	const Line *line = track->line;
	const Line *current = wakeups->current;
	if (!current || !current->key || !line->key || line->group != current->group || !line->group->waker)
		return;
	const TwKey *waker =
		tw_states_child(line->states, tw_row_group_folder(line->group, line->key), line->group->waker);
	TwKeyScan wakers;
	tw_key_scan_begin(&wakers, line->states, waker, track->window.end);
	for (int x = track->first, wait = 0; waker && x < track->end; x++) {
		const bool is_active = track->columns[x].blend.active;
		if (is_active && wait >= SHORTEST_WAIT)
			find_in_column(wakeups, track, &wakers, x, y);
		wait = is_active ? 0 : wait + 1;
	}
}

/* The nearest, as a pinned row may be there twice. -1 if it is out of sight. */
static int find_line(const Timeline *timeline, const TwKey *key, int near)
{
	int found = -1;
	for (int y = 0; key && y < timeline_line_count(timeline); y++) {
		if (timeline_line(timeline, y)->key == key && (found < 0 || ABS(y - near) < ABS(found - near)))
			found = y;
	}
	return found;
}

/* Whether it shows nothing, or only the dot of a row at rest. */
static bool is_free(const Canvas *canvas, int x, int y)
{
	const Cell *cell = canvas_cell(canvas, x, y);
	return cell && !cell->is_inverse &&
	       (strcmp(cell->text, " ") == 0 || cell->role == ROLE_BORDER ||
	        (cell->role != ROLE_TEXT && cell->role != ROLE_FAINT &&
	         strcmp(cell->text, canvas_glyph(canvas, "·", ".")) == 0));
}

static void draw_arrow(const Canvas *canvas, const Wakeup *wakeup, int from)
{
	const int step = from < wakeup->y ? 1 : -1;
	for (int y = from + step; y != wakeup->y; y += step) {
		if (is_free(canvas, wakeup->x, y))
			canvas_text(canvas, wakeup->x, y, ROLE_WAKEUP, canvas_glyph(canvas, "╎", ":"));
	}
	canvas_text(canvas, wakeup->x, from, ROLE_WAKEUP, canvas_glyph(canvas, "●", "@"));
	canvas_text(canvas, wakeup->x, wakeup->y, ROLE_WAKEUP,
	            step > 0 ? canvas_glyph(canvas, "▼", "V") : canvas_glyph(canvas, "▲", "A"));
}

static char *name_waker(const Line *line, const Wakeup *wakeup)
{
	if (wakeup->waker.kind == TW_VALUE_STRING)
		return g_strndup(wakeup->waker.bytes.data, wakeup->waker.bytes.length);
	return wakeup->waker_key ? tw_row_group_name(line->group, line->states, wakeup->waker_key, wakeup->time)
	                         : g_strdup("");
}

/* For a waker that has no line on the screen: its name goes in the wait, if there is room. */
static void draw_named_mark(const Canvas *canvas, const Line *line, const Wakeup *wakeup)
{
	g_autofree char *name = name_waker(line, wakeup);
	const int width = canvas_measure(canvas, name);
	int room = 0;
	while (room < width + 3 && is_free(canvas, wakeup->x - room - 1, wakeup->y))
		room++;
	if (width > 0 && room == width + 3)
		canvas_printf(canvas, wakeup->x - width - 1, wakeup->y, ROLE_FAINT, " %s", name);
	canvas_text(canvas, wakeup->x, wakeup->y, ROLE_WAKEUP, canvas_glyph(canvas, "▸", ">"));
}

bool wakeups_draw(const Wakeups *wakeups, const Timeline *timeline, const Canvas *canvas)
{
	for (guint i = 0; i < wakeups->found->len; i++) {
		const Wakeup *wakeup = &g_array_index(wakeups->found, Wakeup, i);
		const int from = find_line(timeline, wakeup->waker_key, wakeup->y);
		if (from >= 0 && from != wakeup->y)
			draw_arrow(canvas, wakeup, from);
		else
			draw_named_mark(canvas, timeline_line(timeline, wakeup->y), wakeup);
	}
	return wakeups->found->len > 0;
}
