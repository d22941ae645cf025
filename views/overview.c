/* How dense the events are over the whole traceset, with the window, cursor, selection, bookmarks, matches
 * and losses.
 */
#include <math.h>
#include <string.h>

#include "ui/browser.h"
#include "ui/scale.h"

enum {
	LEVELS = 8,
	DENSE_LOSS_SHARE = 4, /* Losses are dense if they are in more than one column in this many. */
	MARK_SPACING = 8,
};

typedef struct {
	View view;
	/* Measuring takes milliseconds, so the last result is kept, with what it depends on. */
	TwDensity *slices;
	int width;
	TwRange whole;
	TwTotals totals;
	uint64_t hidden_version;
} Overview;

static View *create(G_GNUC_UNUSED Browser *browser)
{
	Overview *overview = g_new0(Overview, 1);
	return &overview->view;
}

static void release(View *view)
{
	g_clear_pointer(&((Overview *)view)->slices, g_free);
}

static void destroy(View *view)
{
	release(view);
	g_free(view);
}

static const char *density_glyph(const Canvas *canvas, double events, double most)
{
	static const char *const plain[LEVELS] = { "_", ".", ":", "-", "=", "+", "*", "#" };
	if (events <= 0)
		return " ";
	/* On a linear scale, one burst would flatten all the rest. */
	const int level = MIN((int)(sqrt(events / most) * LEVELS), LEVELS - 1);
	return canvas_glyph(canvas, tw_block_of_height(level + 1), plain[level]);
}

static void draw_density(const TwDensity *slices, const Canvas *canvas)
{
	double most = 0;
	for (int x = 0; x < canvas->width; x++)
		most = MAX(most, slices[x].events);
	for (int x = 0; x < canvas->width; x++)
		canvas_text(canvas, x, 0, ROLE_DENSITY, density_glyph(canvas, slices[x].events, most));
}

static bool has_dense_losses(const TwDensity *slices, int width)
{
	int count = 0;
	for (int x = 0; x < width; x++)
		count += slices[x].has_loss;
	return count * DENSE_LOSS_SHARE > width;
}

static Role fault_role(const TwDensity *slice)
{
	if (slice->has_damage)
		return ROLE_DAMAGE;
	return slice->has_loss ? ROLE_LOSS : ROLE_DENSITY;
}

/* Dense losses and long damage colour the density instead of hiding it, with a mark now and then in case
 * there is no colour. */
static void draw_faults(const TwDensity *slices, bool is_lossy, const Canvas *canvas)
{
	int next_mark = 0;
	for (int x = 0; x < canvas->width; x++) {
		const Cell cell = *canvas_cell(canvas, x, 0);
		const Role role = fault_role(&slices[x]);
		if (role == ROLE_DENSITY)
			continue;
		const bool goes_on = role == ROLE_DAMAGE ? x > 0 && slices[x - 1].has_damage : is_lossy;
		if (goes_on && x < next_mark) {
			canvas_text(canvas, x, 0, role,
			            slices[x].events > 0 ? cell.text : canvas_glyph(canvas, "·", ","));
		} else {
			canvas_text(canvas, x, 0, role, role == ROLE_DAMAGE ? canvas_glyph(canvas, "✗", "X") : "!");
			next_mark = x + MARK_SPACING;
		}
	}
}

/* A lone match is a mark. A run of them colours the density, with a mark now and then in case there is no
 * colour. */
static void draw_matches(const TwMatches *matches, TwRange whole, Role role, const char *mark,
                         const Canvas *canvas)
{
	if (!matches)
		return;
	g_autofree double *counts = g_new0(double, canvas->width);
	tw_matches_density(matches, whole, counts, (size_t)canvas->width);
	int next_mark = 0;
	for (int x = 0; x < canvas->width; x++) {
		const Cell cell = *canvas_cell(canvas, x, 0);
		if (counts[x] <= 0) {
			next_mark = 0;
			continue;
		}
		const bool is_marked = x >= next_mark || cell.text[0] == ' ';
		canvas_text(canvas, x, 0, role, is_marked ? mark : cell.text);
		if (is_marked)
			next_mark = x + MARK_SPACING;
	}
}

static Rect area_of(TwRange part, TwRange whole, int width)
{
	const int left = scale_column(whole, width, part.begin);
	return (Rect){ left, 0, scale_column(whole, width, part.end) - left + 1, 1 };
}

static void draw_window(const Browser *browser, TwRange whole, const Canvas *canvas)
{
	const TwRange window = browser_window(browser);
	const Rect area = area_of(window, whole, canvas->width);
	if (tw_range_equal(window, whole))
		return;
	canvas_overlay(canvas, area, ROLE_WINDOW);
	canvas_text(canvas, area.x - 1, 0, ROLE_STRONG, "[");
	canvas_text(canvas, area.x + area.width, 0, ROLE_STRONG, "]");
}

static void draw_bookmarks(const Browser *browser, TwRange whole, const Canvas *canvas)
{
	const TwBookmarks *bookmarks = tw_workspace_bookmarks(browser_workspace(browser));
	for (size_t i = 0; i < tw_bookmarks_count(bookmarks); i++) {
		const TwTime time = MAX(tw_bookmark_range(tw_bookmarks_get(bookmarks, i)).begin, whole.begin);
		canvas_text(canvas, scale_column(whole, canvas->width, time), 0, ROLE_BOOKMARK,
		            canvas_glyph(canvas, "▾", "v"));
	}
}

static const TwDensity *measure(Overview *overview, TwRange whole, int width)
{
	const Browser *browser = overview->view.browser;
	const TwTraceset *traceset = browser_traceset(browser);
	const TwIndex *index = tw_workspace_index(browser_workspace(browser));
	const TwTotals totals = tw_index_totals(index);
	if (overview->slices && overview->width == width && tw_range_equal(overview->whole, whole) &&
	    memcmp(&overview->totals, &totals, sizeof totals) == 0 &&
	    overview->hidden_version == browser_hidden_traces_version(browser))
		return overview->slices;
	overview->slices = g_renew(TwDensity, overview->slices, width);
	overview->width = width;
	overview->whole = whole;
	overview->totals = totals;
	overview->hidden_version = browser_hidden_traces_version(browser);
	g_autofree bool *is_hidden = g_new(bool, tw_traceset_trace_count(traceset));
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++)
		is_hidden[i] = browser_hides_trace(browser, tw_traceset_trace(traceset, i));
	tw_index_density(index, is_hidden, whole, overview->slices, (size_t)width);
	return overview->slices;
}

static void draw(View *view, const Canvas *canvas)
{
	const Browser *browser = view->browser;
	TwRange whole;
	TwRange selection;
	if (!browser_range(browser, &whole))
		return;
	const TwDensity *slices = measure((Overview *)view, whole, canvas->width);
	draw_density(slices, canvas);
	/* Both at once could not be told apart. */
	if (browser_search_matches(browser))
		draw_matches(browser_search_matches(browser), whole, ROLE_MATCH, canvas_glyph(canvas, "◆", "@"),
		             canvas);
	else if (*browser_filter_text(browser) || browser_hidden_type_count(browser) > 0)
		draw_matches(browser_filter_matches(browser), whole, ROLE_LABEL, canvas_glyph(canvas, "◇", "o"),
		             canvas);
	const bool is_lossy = has_dense_losses(slices, canvas->width);
	draw_faults(slices, is_lossy, canvas);
	draw_window(browser, whole, canvas);
	if (browser_selection(browser, &selection))
		canvas_overlay(canvas, area_of(selection, whole, canvas->width), ROLE_SELECTION);
	draw_bookmarks(browser, whole, canvas);

	/* The cursor only colours a mark that is in its cell. */
	const int x = CLAMP(scale_column(whole, canvas->width, browser_time(browser)), 0, canvas->width - 1);
	const Cell cell = *canvas_cell(canvas, x, 0);
	const bool is_spare = cell.role == ROLE_LABEL || cell.role == ROLE_MATCH ||
	                      (is_lossy && cell.role == ROLE_LOSS) ||
	                      (cell.role == ROLE_DAMAGE && x > 0 && slices[x - 1].has_damage);
	canvas_text(canvas, x, 0, ROLE_CURSOR,
	            cell.role == ROLE_DENSITY || is_spare ? canvas_glyph(canvas, "┃", "|") : cell.text);
}

static void use_mouse(View *view, const Mouse *mouse)
{
	Browser *browser = view->browser;
	TwRange whole;
	if (!browser_range(browser, &whole))
		return;
	const TwTime time = scale_time(whole, view->width, mouse->x);
	if (mouse->action == MOUSE_PRESS)
		browser_jump_to(browser, time);
	else if (mouse->action == MOUSE_DRAG)
		browser_select(browser, scale_time(whole, view->width, mouse->press_x),
		               mouse->x >= view->width - 1 ? whole.end : time);
	else if (mouse->action == MOUSE_WHEEL_UP || mouse->action == MOUSE_WHEEL_DOWN)
		browser_zoom(browser, mouse->action == MOUSE_WHEEL_UP ? 0.5 : 2, browser_time(browser));
}

const ViewType overview_view = {
	.name = "overview",
	.title = "Overview",
	.slot = SLOT_STRIP,
	.create = create,
	.free = destroy,
	.draw = draw,
	.release = release,
	.mouse = use_mouse,
};
