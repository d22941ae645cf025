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
	[TW_TEXTURE_FALLING] = { { "▚", "!" }, { "▙", "i" } },
	[TW_TEXTURE_RISING] = { { "▞", "^" }, { "▟", "*" } },
	[TW_TEXTURE_DOTTED] = { { "·", "." }, { "·", "." } },
	[TW_TEXTURE_DOUBTFUL] = { { "?", "?" }, { "?", "?" } },
};

static const Glyph bars[] = { { "▁", "_" }, { "▂", "_" }, { "▃", ":" }, { "▄", ":" } };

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

const char *glyph_of_brief_activity(const Canvas *canvas, double fraction)
{
	const size_t eighths = (size_t)(fraction * 8);
	return spell(canvas, bars[MIN(eighths, G_N_ELEMENTS(bars) - 1)]);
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
	if (active_time * 2 < time)
		return (Look){ glyph_of_brief_activity(canvas, active_time / time), role_of(active) };
	return (Look){ spell(canvas, textures[active->texture].hiding), role_of(active) };
}
