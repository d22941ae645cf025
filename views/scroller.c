/* Keeping a list's current row in view. */
#include "views/scroller.h"

void scroller_fit(Scroller *scroller, int count, int height)
{
	scroller->current = CLAMP(scroller->current, 0, MAX(count - 1, 0));
	scroller->top = CLAMP(scroller->top, scroller->current - height + 1, scroller->current);
	scroller->top = CLAMP(scroller->top, 0, MAX(count - height, 0));
}

static int distance(Move move, int count, int height)
{
	const int page = MAX(height - 1, 1);
	const int distances[] = { [MOVE_UP] = -1,          [MOVE_DOWN] = 1,       [MOVE_PAGE_UP] = -page,
		                      [MOVE_PAGE_DOWN] = page, [MOVE_FIRST] = -count, [MOVE_LAST] = count };
	return distances[move];
}

void scroller_move(Scroller *scroller, Move move, int count, int height)
{
	scroller->current += distance(move, count, height);
	if (move == MOVE_PAGE_UP || move == MOVE_PAGE_DOWN)
		scroller->top += distance(move, count, height);
	scroller_fit(scroller, count, height);
}

void scroller_slide(Scroller *scroller, Move move, int count, int height)
{
	scroller->top = CLAMP(scroller->top + distance(move, count, height), 0, MAX(count - height, 0));
	scroller->current = scroller->top;
}

bool scroller_mouse(Scroller *scroller, const Mouse *mouse, int count, int height)
{
	if (mouse->action == MOUSE_WHEEL_UP || mouse->action == MOUSE_WHEEL_DOWN) {
		const int rows = mouse->action == MOUSE_WHEEL_UP ? -MOUSE_WHEEL_STEP : MOUSE_WHEEL_STEP;
		scroller->current += rows;
		scroller->top += rows;
		scroller_fit(scroller, count, height);
		return false;
	}
	const int row = scroller->top + mouse->y;
	const bool is_on_row = mouse->y >= 0 && row < count;
	if (mouse->action == MOUSE_PRESS && is_on_row)
		scroller->current = row;
	return is_on_row && row == scroller->current;
}

void scroller_describe(const Scroller *scroller, int count, int height, GString *aside)
{
	if (count > height)
		g_string_append_printf(aside, "%d-%d of %d", scroller->top + 1, MIN(scroller->top + height, count),
		                       count);
}
