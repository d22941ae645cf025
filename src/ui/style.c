/* Reading a style. */
#include "ui/style.h"

#include <string.h>

#include "ui/fail.h"

enum {
	ATTRIBUTE_COUNT = 5,
	BASIC_COUNT = 8,
	FIRST_CUBE_COLOUR = 16,
	FIRST_GREY = 232,
	WHITE = 7,
};

/* The attributes in the order of their flags, then the colours from COLOUR_DEFAULT up. */
static const char *const words[] = { "bold",  "dim",   "italic", "underline", "reverse", "default",
	                                 "black", "red",   "green",  "yellow",    "blue",    "magenta",
	                                 "cyan",  "white", "on",     "plain",     NULL };

static int index_of(const char *word, const char *const *names, int count)
{
	for (int i = 0; i < count; i++) {
		if (g_ascii_strcasecmp(word, names[i]) == 0)
			return i;
	}
	return -1;
}

/* The nearest of the 8 colours to one of the 256. */
static short basic_colour(short rich)
{
	if (rich < FIRST_CUBE_COLOUR)
		return (short)(rich % BASIC_COUNT);
	if (rich >= FIRST_GREY)
		return rich < FIRST_GREY + 10 ? 0 : WHITE;
	const int cube = rich - FIRST_CUBE_COLOUR;
	const int red = cube / 36;
	const int green = cube / 6 % 6;
	const int blue = cube % 6;
	const int brightest = MAX(red, MAX(green, blue));
	const int threshold = MAX(brightest - 1, 1);
	return (short)((red >= threshold) | (green >= threshold) << 1 | (blue >= threshold) << 2);
}

static bool parse_colour_number(const char *word, short *number, GError **error)
{
	const int named = index_of(word, words + ATTRIBUTE_COUNT, BASIC_COUNT + 1);
	guint64 value = 0;
	if (named >= 0)
		*number = (short)(named + COLOUR_DEFAULT);
	else if (g_ascii_string_to_unsigned(word, 10, 0, 255, &value, NULL))
		*number = (short)value;
	else
		return fail_unknown(error, "colour or attribute", word, words,
		                    "a colour is a name such as red, or a number from 0 to 255");
	return true;
}

static bool parse_colour(const char *word, Colour *colour, GError **error)
{
	g_auto(GStrv) choices = g_strsplit(word, "/", 2);
	if (colour->rich != COLOUR_UNSET)
		return fail(error, "'%s' is one colour too many; write FOREGROUND on BACKGROUND", word);
	if (!parse_colour_number(choices[0], &colour->rich, error))
		return false;
	short fallback = colour->rich;
	if (choices[1] && !parse_colour_number(choices[1], &fallback, error))
		return false;
	colour->basic = basic_colour(fallback);
	return true;
}

bool style_parse(const char *text, Style *style, GError **error)
{
	g_auto(GStrv) parts = g_strsplit_set(text, " \t,", -1);
	Colour *colour = &style->foreground;
	*style = STYLE_PLAIN;
	for (GStrv word = parts; *word; word++) {
		const int attribute = index_of(*word, words, ATTRIBUTE_COUNT);
		if (attribute >= 0)
			style->attributes |= 1U << attribute;
		else if (strcmp(*word, "on") == 0)
			colour = &style->background;
		else if (**word && strcmp(*word, "plain") != 0 && !parse_colour(*word, colour, error))
			return false;
	}
	if (colour == &style->background && colour->rich == COLOUR_UNSET)
		return fail(error, "a background colour must follow 'on'");
	return true;
}

Style style_merge(Style base, Style over)
{
	if (over.foreground.rich != COLOUR_UNSET)
		base.foreground = over.foreground;
	if (over.background.rich != COLOUR_UNSET)
		base.background = over.background;
	base.attributes |= over.attributes;
	return base;
}
