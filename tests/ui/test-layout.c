/* Dividing screens of every size. */
#include <criterion/criterion.h>

#include "ui/layout.h"

static int area_within(Rect area, LayoutRequest request)
{
	if (rect_is_empty(area))
		return 0;
	cr_assert(area.x >= 0 && area.y >= 0 && area.x + area.width <= request.width &&
	          area.y + area.height <= request.height);
	return area.width * area.height;
}

static void check(LayoutRequest request)
{
	const Layout layout = layout_compute(request);
	int covered = area_within(layout.header, request) + area_within(layout.status, request) +
	              area_within(layout.divider, request);
	for (Slot slot = SLOT_STRIP; slot < SLOT_COUNT; slot++)
		covered += area_within(layout.panes[slot], request) + area_within(layout.titles[slot], request);
	cr_assert_eq(covered, request.width * request.height);
	cr_assert_not(rect_is_empty(layout.panes[request.focus]));
}

Test(layout, the_panes_fill_any_screen_and_the_focus_is_on_it)
{
	static const int widths[] = { 1, 2, 75, 76, 300 };
	for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
		for (int height = 1; height <= 30; height++) {
			for (Slot focus = SLOT_TOP; focus < SLOT_COUNT; focus++)
				check((LayoutRequest){
					.width = widths[i], .height = height, .focus = focus, .has_side = true, .top_rows = 50 });
		}
	}
}

Test(layout, the_list_gets_the_rows_that_the_top_does_not_want)
{
	const Layout layout =
		layout_compute((LayoutRequest){ .width = 160, .height = 45, .focus = SLOT_LIST, .top_rows = 5 });
	cr_assert_eq(layout.panes[SLOT_TOP].height, 5);
	cr_assert_eq(layout.panes[SLOT_LIST].height, 35);
}
