/*
 * A grid of cells that views draw on. Drawing is clipped, so any coordinates are fine, and any bytes are
 * safe: what the terminal cannot show as text is drawn as an escape.
 */
#pragma once

#include "tracewalk/value.h"
#include "ui/role.h"

typedef struct {
	int x;
	int y;
	int width;
	int height;
} Rect;

enum {
	CELL_TEXT_SIZE = 16
};

typedef struct {
	/* A character and its combining marks, in UTF-8. Empty in the right half of a wide character. */
	char text[CELL_TEXT_SIZE];
	Role role;
	Role overlay; /* What its style names replaces the role's. ROLE_TEXT for none. */
	bool is_wide;
	bool is_inverse; /* The role's colour fills the cell, and the text is cut out of it. */
	Role paper;      /* Its colour fills what the text leaves blank. ROLE_TEXT for none. */
	/* If not NULL, it is shown instead, with no paper, where the theme cannot tell that from the role. */
	const char *without_paper;
} Cell;

typedef struct {
	Cell *cells;
	int stride;
	int width;
	int height;
	bool unicode; /* False if the terminal shows only ASCII. */
} Canvas;

/* Where the terminal's own cursor goes. */
typedef struct {
	bool visible;
	int x;
	int y;
} Caret;

/* Blank. */
Canvas *canvas_new(int width, int height, bool unicode);
void canvas_free(Canvas *canvas);
/* A part of `canvas` with its own origin. It shares the cells, and needs no freeing. */
Canvas canvas_part(const Canvas *canvas, Rect area);
/* NULL outside the canvas. */
const Cell *canvas_cell(const Canvas *canvas, int x, int y);

/* Whichever of the two the terminal can show. */
const char *canvas_glyph(const Canvas *canvas, const char *unicode, const char *ascii);
/* The columns that drawing `text` takes. */
int canvas_measure(const Canvas *canvas, const char *text);

/* These return the column after what they drew, even if that is outside the canvas. Overlays stay. */
int canvas_text(const Canvas *canvas, int x, int y, Role role, const char *text);
int canvas_bytes(const Canvas *canvas, int x, int y, Role role, TwBytes text);
int canvas_printf(const Canvas *canvas, int x, int y, Role role, const char *format, ...) G_GNUC_PRINTF(5, 6);
/* At most `width` columns, the last an ellipsis if the text is longer. */
int canvas_text_within(const Canvas *canvas, int x, int y, int width, Role role, const char *text);
/* The same, with the ellipsis in the middle: names often differ only at their ends. */
int canvas_text_elided(const Canvas *canvas, int x, int y, int width, Role role, const char *text);
/* Ends just before column `right`, and returns the column at which it starts. */
int canvas_text_right(const Canvas *canvas, int right, int y, Role role, const char *text);

/* `glyph` is one column wide. */
void canvas_fill(const Canvas *canvas, Rect area, Role role, const char *glyph);
void canvas_overlay(const Canvas *canvas, Rect area, Role overlay);
/* These two change what has been drawn, until it is drawn over. `without_paper` is static, or NULL. */
void canvas_invert(const Canvas *canvas, Rect area);
void canvas_paper(const Canvas *canvas, int x, int y, Role paper, const char *without_paper);
/* Gives ROLE_MATCH to `text` wherever it has been drawn on row `y`. Case is ignored for ASCII only. */
void canvas_highlight(const Canvas *canvas, int y, const char *text, bool ignores_case);
/* Removes text and overlays. */
void canvas_clear(const Canvas *canvas, Rect area);
/* What a view with nothing to show says instead: wrapped, and in the middle. */
void canvas_placeholder(const Canvas *canvas, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Canvas, canvas_free)
