/* The warnings and errors of this run, in full. */
#include "ui/browser.h"
#include "ui/text.h"
#include "views/scroller.h"

typedef struct {
	View base;
	Scroller scroller;
} MessageLog;

static View *create(G_GNUC_UNUSED Browser *browser)
{
	return (View *)g_new0(MessageLog, 1);
}

static void destroy(View *view)
{
	g_free(view);
}

/* Returns how many rows the messages take. `canvas` may be empty, just to count them. */
static int lay_out(const View *view, const Canvas *canvas)
{
	const GPtrArray *log = browser_log(view->browser);
	const int top = ((const MessageLog *)view)->scroller.top;
	int rows = 0;
	for (guint i = 0; i < log->len; i++) {
		const Message *message = log->pdata[i];
		g_auto(GStrv) lines = text_wrap(message->text, view->width - 4, browser_charset(view->browser));
		for (GStrv line = lines; *line; line++)
			canvas_text(canvas, line == lines ? 1 : 3, rows++ - top, message_role(message), *line);
	}
	return rows;
}

static int row_count(const View *view)
{
	return lay_out(view, &(Canvas){ 0 });
}

static void update(View *view)
{
	if (view->focused)
		scroller_fit(&((MessageLog *)view)->scroller, row_count(view), view->height);
}

static void draw(View *view, const Canvas *canvas)
{
	if (lay_out(view, canvas) == 0)
		canvas_placeholder(canvas, "No warnings or errors so far.");
}

static void describe(View *view, G_GNUC_UNUSED GString *title, GString *aside)
{
	scroller_describe(&((MessageLog *)view)->scroller, row_count(view), view->height, aside);
}

static void move(View *view, Move how)
{
	scroller_slide(&((MessageLog *)view)->scroller, how, row_count(view), view->height);
}

const ViewType messages_view = {
	.name = "messages",
	.title = "Messages",
	.slot = SLOT_FULL,
	.create = create,
	.free = destroy,
	.update = update,
	.draw = draw,
	.describe = describe,
	.move = move,
};
