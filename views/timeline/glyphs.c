/* Choosing the glyph and colour of a cell. */
#include "views/timeline/glyphs.h"

typedef struct {
	const char *unicode;
	const char *ascii;
} Glyph;

static const struct {
	Glyph alone;
	Glyph hiding; /* Where the cell holds other values too. */
} textures[] = {
	[TW_TEXTURE_SOLID] = { { "█", "#" }, { "▇", "%" } },
	[TW_TEXTURE_DENSE] = { { "▓", "=" }, { "▆", "+" } },
	[TW_TEXTURE_LIGHT] = { { "░", "-" }, { "▒", "~" } },
	[TW_TEXTURE_FALLING] = { { "▚", "!" }, { "▅", "i" } },
	[TW_TEXTURE_RISING] = { { "▞", "^" }, { "▄", "*" } },
	[TW_TEXTURE_DOTTED] = { { "·", "." }, { "·", "." } },
	[TW_TEXTURE_DOUBTFUL] = { { "?", "?" }, { "?", "?" } },
};

/* For a cell that is mostly at rest. They are centred like the dots around them, so they read as one row. */
static const struct {
	double up_to; /* The fraction of the cell that is active. */
	Glyph glyph;
} brief_marks[] = { { 0.005, { "─", "o" } }, { 0.15, { "━", "o" } }, { 1, { "■", "O" } } };

static const char *spell(const Canvas *canvas, Glyph glyph)
{
	return canvas_glyph(canvas, glyph.unicode, glyph.ascii);
}

static Role role_of(const TwValueStyle *style)
{
	const Role role = role_find(style->role);
	return role == ROLE_COUNT ? ROLE_TEXT : role;
}

Look look_of_style(const Canvas *canvas, const TwValueStyle *style)
{
	return (Look){ spell(canvas, textures[style->texture].alone), role_of(style) };
}

static const char *glyph_of_brief_activity(const Canvas *canvas, double fraction)
{
	size_t i = 0;
	while (i + 1 < G_N_ELEMENTS(brief_marks) && fraction > brief_marks[i].up_to)
		i++;
	return spell(canvas, brief_marks[i].glyph);
}

Look look_of_mixed_cells(const Canvas *canvas)
{
	return (Look){ canvas_glyph(canvas, "━▇", "o%"), ROLE_FAINT };
}

Look look_of_slice(const Canvas *canvas, const TwRowGroup *group, const TwSlice *slice)
{
	/* Each is the longest of its sort. */
	const TwValueStyle *active = NULL;
	const TwValueStyle *resting = NULL;
	double active_time = 0;
	double time = 0;
	for (size_t i = slice->count; i-- > 0;) {
		const TwValueStyle *style = tw_row_group_style(group, &slice->shares[i].value);
		time += (double)slice->shares[i].duration;
		if (style && style->is_activity) {
			active = style;
			active_time += (double)slice->shares[i].duration;
		} else if (style) {
			resting = style;
		}
	}
	if (!active)
		return resting ? look_of_style(canvas, resting) : (Look){ " ", ROLE_TEXT };
	if (slice->count == 1)
		return look_of_style(canvas, active);
	/* The marks of brief activity would say that the rest of the cell is known to be at rest. */
	if (active_time * 2 < time && resting && resting->texture == TW_TEXTURE_DOUBTFUL)
		return (Look){ spell(canvas, textures[resting->texture].hiding), role_of(active) };
	if (active_time * 2 < time)
		return (Look){ glyph_of_brief_activity(canvas, active_time / time), role_of(active) };
	return (Look){ spell(canvas, textures[active->texture].hiding), role_of(active) };
}
