/* Text whose parts have different roles, and fields spelled out as such text. */
#pragma once

#include "filter/evaluator.h"
#include "symbols/symbols.h"
#include "ui/canvas.h"

typedef struct {
	GString *text;
	GArray *parts;
	/* Borrowed, and needed only while fields are added. NULL to leave numbers without their meanings. */
	const TwEvent *event;
	TwSymbolReader *symbols;
} Phrase;

Phrase *phrase_new(void);
/* For the fields of `event`, whose numbers get names where any are known: 2 (SIGINT). */
Phrase *phrase_new_about(const TwEvent *event, TwSymbolReader *symbols);
void phrase_free(Phrase *phrase);
void phrase_add(Phrase *phrase, Role role, const char *text);
/* Draws the bytes from `begin` up to `end`, and returns the column after them. */
int phrase_draw_part(const Phrase *phrase, size_t begin, size_t end, const Canvas *canvas, int x, int y);
int phrase_draw(const Phrase *phrase, const Canvas *canvas, int x, int y);

/*
 * Adds the field's value, with all that it contains. Once the phrase is about `limit` bytes long, the rest is
 * left out, so a huge field costs no more than a small one.
 */
void phrase_add_value(Phrase *phrase, const TwField *field, size_t limit);
/* Likewise for what an expression comes to. Nothing is added if that is nothing. */
void phrase_add_reading(Phrase *phrase, const TwReading *reading, size_t limit);
/* Likewise for the members of a structure, as "name=value name=value". */
void phrase_add_members(Phrase *phrase, const TwField *structure, size_t limit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Phrase, phrase_free)
