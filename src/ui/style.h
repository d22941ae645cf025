/* Colours and attributes, as a theme spells them: "bold 214/yellow on 236/black". */
#pragma once

#include "tracewalk/api.h"

enum {
	COLOUR_UNSET = -2,   /* Whatever lies beneath shows. */
	COLOUR_DEFAULT = -1, /* The terminal's own. */
};

typedef struct {
	short rich;  /* Of 256. */
	short basic; /* Of 8. */
} Colour;

typedef enum {
	STYLE_BOLD = 1 << 0,
	STYLE_DIM = 1 << 1,
	STYLE_ITALIC = 1 << 2,
	STYLE_UNDERLINE = 1 << 3,
	STYLE_REVERSE = 1 << 4,
} StyleAttribute;

typedef struct {
	Colour foreground;
	Colour background;
	unsigned attributes; /* StyleAttribute flags. */
} Style;

#define STYLE_PLAIN ((Style){ { COLOUR_UNSET, COLOUR_UNSET }, { COLOUR_UNSET, COLOUR_UNSET }, 0 })

bool style_parse(const char *text, Style *style, GError **error);
/* `base`, with what `over` names in its place. */
Style style_merge(Style base, Style over);
