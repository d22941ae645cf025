/* Putting text into cells. */
#include "ui/canvas.h"

#include <string.h>

#include "base/text.h"
#include "ui/text.h"

Canvas *canvas_new(int width, int height, bool unicode)
{
	const size_t count = (size_t)width * (size_t)height;
	Canvas *canvas = g_new(Canvas, 1);
	*canvas = (Canvas){ g_new0(Cell, count), width, width, height, unicode };
	for (size_t i = 0; i < count; i++)
		canvas->cells[i].text[0] = ' ';
	return canvas;
}

void canvas_free(Canvas *canvas)
{
	if (canvas)
		g_free(canvas->cells);
	g_free(canvas);
}

static Rect clip(const Canvas *canvas, Rect area)
{
	const int left = CLAMP(area.x, 0, canvas->width);
	const int top = CLAMP(area.y, 0, canvas->height);
	const int right = CLAMP(area.x + area.width, left, canvas->width);
	const int bottom = CLAMP(area.y + area.height, top, canvas->height);
	return (Rect){ left, top, right - left, bottom - top };
}

static Cell *cell_at(const Canvas *canvas, int x, int y)
{
	if (x < 0 || y < 0 || x >= canvas->width || y >= canvas->height)
		return NULL;
	return canvas->cells + (ptrdiff_t)y * canvas->stride + x;
}

Canvas canvas_part(const Canvas *canvas, Rect area)
{
	area = clip(canvas, area);
	return (Canvas){ cell_at(canvas, area.x, area.y), canvas->stride, area.width, area.height,
		             canvas->unicode };
}

const Cell *canvas_cell(const Canvas *canvas, int x, int y)
{
	return cell_at(canvas, x, y);
}

const char *canvas_glyph(const Canvas *canvas, const char *unicode, const char *ascii)
{
	return canvas->unicode ? unicode : ascii;
}

static TwCharset charset_of(const Canvas *canvas)
{
	return canvas->unicode ? TW_CHARSET_UTF8 : TW_CHARSET_ASCII;
}

int canvas_measure(const Canvas *canvas, const char *text)
{
	return text_width(tw_bytes_of(text), charset_of(canvas));
}

static void blank(Cell *cell)
{
	g_strlcpy(cell->text, " ", sizeof cell->text);
	cell->is_wide = false;
}

/* Half of a wide character cannot stay. Its other half may lie just outside a part, but is always there. */
static Cell *put(const Canvas *canvas, int x, int y, Role role, const char *text)
{
	Cell *cell = cell_at(canvas, x, y);
	if (!cell)
		return NULL;
	if (cell->text[0] == '\0')
		blank(cell - 1);
	else if (cell->is_wide)
		blank(cell + 1);
	*cell = (Cell){ .role = role, .overlay = cell->overlay };
	g_strlcpy(cell->text, text, sizeof cell->text);
	return cell;
}

/* Returns the cell that marks may join, if there is one. */
static Cell *put_glyph(const Canvas *canvas, int x, int y, Role role, const Glyph *glyph)
{
	if (glyph->width == 1)
		return put(canvas, x, y, role, glyph->shown);
	if (g_ascii_isprint(glyph->shown[0])) {
		for (int i = 0; i < glyph->width; i++)
			put(canvas, x + i, y, role, (char[]){ glyph->shown[i], '\0' });
		return NULL;
	}
	Cell *left = put(canvas, x, y, role, " ");
	Cell *right = put(canvas, x + 1, y, role, " ");
	if (!left || !right)
		return NULL;
	g_strlcpy(left->text, glyph->shown, sizeof left->text);
	left->is_wide = true;
	right->text[0] = '\0';
	return left;
}

int canvas_bytes(const Canvas *canvas, int x, int y, Role role, TwBytes text)
{
	Cell *base = NULL;
	for (size_t offset = 0; offset < text.length && x < INT_MAX / 2;) {
		const Glyph glyph = text_glyph(text, offset, charset_of(canvas));
		if (glyph.width > 0)
			base = put_glyph(canvas, x, y, role, &glyph);
		else if (base && strlen(base->text) + strlen(glyph.shown) < sizeof base->text)
			g_strlcat(base->text, glyph.shown, sizeof base->text);
		x += glyph.width;
		offset += glyph.length;
	}
	return x;
}

int canvas_text(const Canvas *canvas, int x, int y, Role role, const char *text)
{
	return canvas_bytes(canvas, x, y, role, tw_bytes_of(text));
}

int canvas_printf(const Canvas *canvas, int x, int y, Role role, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	return canvas_text(canvas, x, y, role, text);
}

int canvas_text_within(const Canvas *canvas, int x, int y, int width, Role role, const char *text)
{
	TwBytes bytes = tw_bytes_of(text);
	if (width <= 0)
		return x;
	if (text_fit(bytes, width, charset_of(canvas)) == bytes.length)
		return canvas_bytes(canvas, x, y, role, bytes);
	bytes.length = text_fit(bytes, width - 1, charset_of(canvas));
	x = canvas_bytes(canvas, x, y, role, bytes);
	return canvas_text(canvas, x, y, role, canvas_glyph(canvas, "…", "~"));
}

int canvas_text_elided(const Canvas *canvas, int x, int y, int width, Role role, const char *text)
{
	const TwBytes bytes = tw_bytes_of(text);
	const int whole = text_width(bytes, charset_of(canvas));
	if (whole <= width)
		return canvas_bytes(canvas, x, y, role, bytes);
	const int tail_width = width * 3 / 5;
	const TwBytes tail = tw_bytes_after(bytes, text_fit(bytes, whole - tail_width, charset_of(canvas)));
	x = canvas_text_within(canvas, x, y, width - text_width(tail, charset_of(canvas)), role, text);
	return canvas_bytes(canvas, x, y, role, tail);
}

int canvas_text_right(const Canvas *canvas, int right, int y, Role role, const char *text)
{
	const int x = right - canvas_measure(canvas, text);
	canvas_text(canvas, x, y, role, text);
	return x;
}

void canvas_fill(const Canvas *canvas, Rect area, Role role, const char *glyph)
{
	area = clip(canvas, area);
	for (int y = area.y; y < area.y + area.height; y++) {
		for (int x = area.x; x < area.x + area.width; x++)
			put(canvas, x, y, role, glyph);
	}
}

void canvas_overlay(const Canvas *canvas, Rect area, Role overlay)
{
	area = clip(canvas, area);
	for (int y = area.y; y < area.y + area.height; y++) {
		for (int x = area.x; x < area.x + area.width; x++)
			cell_at(canvas, x, y)->overlay = overlay;
	}
}

void canvas_invert(const Canvas *canvas, Rect area)
{
	area = clip(canvas, area);
	for (int y = area.y; y < area.y + area.height; y++) {
		for (int x = area.x; x < area.x + area.width; x++)
			cell_at(canvas, x, y)->is_inverse = true;
	}
}

void canvas_paper(const Canvas *canvas, int x, int y, Role paper, const char *without_paper)
{
	Cell *cell = cell_at(canvas, x, y);
	if (cell) {
		cell->paper = paper;
		cell->without_paper = without_paper;
	}
}

void canvas_placeholder(const Canvas *canvas, const char *text)
{
	enum {
		READABLE_WIDTH = 72
	};
	g_auto(GStrv) lines = text_wrap(text, CLAMP(canvas->width - 2, 1, READABLE_WIDTH), charset_of(canvas));
	const int count = (int)g_strv_length(lines);
	const int top = MAX((canvas->height - count) / 2, 0);
	for (int i = 0; i < count; i++)
		canvas_text(canvas, (canvas->width - canvas_measure(canvas, lines[i])) / 2, top + i, ROLE_FAINT,
		            lines[i]);
}

/* The column after `text`, if it is drawn from column `x` on; otherwise `x`. */
static int end_of_text(const Canvas *canvas, int x, int y, const char *text, bool ignores_case)
{
	int end = x;
	for (; *text && end < canvas->width; end++) {
		const char *shown = canvas_cell(canvas, end, y)->text;
		const size_t length = strlen(shown);
		if ((ignores_case ? g_ascii_strncasecmp(shown, text, length) : strncmp(shown, text, length)) != 0)
			return x;
		text += length;
	}
	return *text ? x : end;
}

void canvas_highlight(const Canvas *canvas, int y, const char *text, bool ignores_case)
{
	g_autofree char *safe = tw_text_safe(text);
	for (int x = 0; canvas_cell(canvas, x, y); x++) {
		const int end = end_of_text(canvas, x, y, safe, ignores_case);
		for (int column = x; column < end; column++)
			canvas->cells[y * canvas->stride + column].role = ROLE_MATCH;
	}
}

void canvas_clear(const Canvas *canvas, Rect area)
{
	canvas_fill(canvas, area, ROLE_TEXT, " ");
	canvas_overlay(canvas, area, ROLE_TEXT);
}
