/* How text falls into columns. It may hold any bytes. */
#pragma once

#include "base/bytes.h"
#include "base/quantity.h"
#include "tracewalk/value.h"

/* One character or stray byte, as it is shown. */
typedef struct {
	size_t length;  /* Of the source. */
	char shown[12]; /* The character itself, or an escape in ASCII. */
	int width;      /* 0 for a mark that combines with the character before it. */
} Glyph;

/* The glyph that starts `offset` bytes into `text`, before its end. */
Glyph text_glyph(TwBytes text, size_t offset, TwCharset charset);
int text_width(TwBytes text, TwCharset charset);
/* How many bytes fit in `width` columns. */
size_t text_fit(TwBytes text, int width, TwCharset charset);
/* How many bytes go on one line: up to a space if there is a good one, and never none. */
size_t text_wrap_line(TwBytes text, int width, TwCharset charset);
GStrv text_wrap(const char *text, int width, TwCharset charset);
