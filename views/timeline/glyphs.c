/* Choosing the glyph and colours of a cell. */
#include "views/timeline/glyphs.h"

#include "base/quantity.h"

static const struct {
	const char *unicode;
	const char *ascii;
	const char *ascii_mixed; /* Where the cell holds other values too. */
} textures[] = {
	[TW_TEXTURE_SOLID] = { "█", "#", "%" },    [TW_TEXTURE_DENSE] = { "▓", "=", "+" },
	[TW_TEXTURE_LIGHT] = { "░", "-", "~" },    [TW_TEXTURE_FALLING] = { "▚", "!", "i" },
	[TW_TEXTURE_RISING] = { "▞", "^", "*" },   [TW_TEXTURE_DOTTED] = { "·", ".", "o" },
	[TW_TEXTURE_DOUBTFUL] = { "?", "?", "?" }, [TW_TEXTURE_RINGED] = { "◦", ",", "o" },
	[TW_TEXTURE_RAISED] = { "¨", "\"", "o" },  [TW_TEXTURE_WAVY] = { "˜", "`", "o" },
	[TW_TEXTURE_LOW] = { "_", "_", "o" },      [TW_TEXTURE_TICKED] = { "'", "'", "o" },
};

static const char *const ascii_heights[EIGHTHS] = { "_", "_", "o", "o", "o", "O", "O", "#" };
static const char *const widths[EIGHTHS - 1] = { "▏", "▎", "▍", "▌", "▋", "▊", "▉" };

/* Low blocks would seem to lie between two rows. These are centred, like the dots around them. */
static const struct {
	double up_to; /* The fraction of the cell that is active. */
	const char *unicode;
	const char *ascii;
} brief_marks[] = { { 0.005, "─", "o" }, { 0.15, "━", "o" }, { 0.5, "■", "O" } };

Blend blend_of_slice(const TwRowGroup *group, const TwKey *key, const TwSlice *slice)
{
	Blend blend = { .is_pure = slice->count == 1 };
	/* Values are left out only where there are many, and those are the ones that no style lists. */
	double active_time = (double)slice->others;
	double time = active_time;
	for (size_t i = 0; i < slice->count; i++) {
		const TwShare *share = &slice->shares[i];
		const TwValueStyle *style = tw_row_group_style_at(group, key, &share->value);
		time += (double)share->duration;
		if (!style)
			continue;
		if (style->is_activity)
			active_time += (double)share->duration;
		if (!style->is_activity) {
			if (blend.resting)
				blend.other_resting = style;
			else
				blend.resting = style;
		} else if (!blend.active) {
			blend.active = style;
			blend.active_value = &share->value;
			blend.longest_share = (double)share->duration;
		} else if (!blend.other) {
			blend.other = style;
		}
	}
	if (group->counts_events)
		blend.events = (uint64_t)active_time;
	if (time > 0) {
		blend.active_share = active_time / time;
		blend.longest_share /= time;
	}
	return blend;
}

Role role_of_style(const TwValueStyle *style)
{
	const Role role = style->role ? role_find(style->role) : ROLE_TEXT;
	return role == ROLE_COUNT ? ROLE_TEXT : role;
}

Look look_of_style(const Canvas *canvas, const TwValueStyle *style)
{
	if (!style)
		return (Look){ .glyph = " " };
	return (Look){ .glyph =
		               canvas_glyph(canvas, textures[style->texture].unicode, textures[style->texture].ascii),
		           .role = role_of_style(style) };
}

const char *glyph_of_height(const Canvas *canvas, int eighths)
{
	return canvas_glyph(canvas, tw_block_of_height(eighths), ascii_heights[eighths - 1]);
}

/* Never none and never all, so that the briefest state still shows. */
static int some_eighths(double fraction)
{
	const int eighths = (int)(fraction * EIGHTHS + 0.5);
	return CLAMP(eighths, 1, EIGHTHS - 1);
}

/* A cell with no activity, but more than one way of resting. */
static Look look_of_mixed_rest(const Canvas *canvas, const Blend *blend)
{
	const TwTexture texture = blend->resting->texture;
	if (texture == TW_TEXTURE_DOUBTFUL)
		return look_of_style(canvas, blend->resting);
	if (texture >= TW_TEXTURE_DOTTED)
		return (Look){ .glyph = ":", .role = role_of_style(blend->other_resting) };
	return (Look){ .glyph = canvas_glyph(canvas, "▇", textures[texture].ascii_mixed),
		           .role = role_of_style(blend->resting) };
}

Look look_of_blend(const Canvas *canvas, const Blend *blend)
{
	const TwValueStyle *active = blend->active;
	if (active && blend->events > 0) {
		/* Each step is four times as many. */
		const int eighths = (int)(g_bit_storage(blend->events) + 3) / 2;
		return (Look){ .glyph = glyph_of_height(canvas, MIN(eighths, EIGHTHS)),
			           .role = role_of_style(active) };
	}
	if (!active && blend->other_resting)
		return look_of_mixed_rest(canvas, blend);
	if (!active || blend->is_pure)
		return look_of_style(canvas, active ? active : blend->resting);
	Look look = { .glyph = glyph_of_height(canvas, some_eighths(blend->active_share)),
		          .role = role_of_style(active) };
	if (blend->active_share < 0.5) {
		size_t i = 0;
		while (blend->active_share > brief_marks[i].up_to)
			i++;
		/* A mark would say that the rest of the cell is known to be at rest. */
		const bool is_doubtful = blend->resting && blend->resting->texture == TW_TEXTURE_DOUBTFUL;
		look.glyph = is_doubtful ? "?" : canvas_glyph(canvas, brief_marks[i].unicode, brief_marks[i].ascii);
	} else if (!canvas->unicode) {
		look.glyph = textures[active->texture].ascii_mixed;
	} else if (active->texture == TW_TEXTURE_LIGHT) {
		/* Waiting to run must not look like running. */
		look.glyph = "▒";
	} else if (blend->other && blend->active_share * EIGHTHS >= EIGHTHS - 0.5) {
		look.without_paper = look.glyph;
		look.glyph = tw_block_of_height(some_eighths(MAX(blend->longest_share, 0.5)));
		look.paper = role_of_style(blend->other);
	}
	return look;
}

static bool is_bar(const TwValueStyle *style)
{
	return style && style->is_activity;
}

static bool is_light(const TwValueStyle *style)
{
	return style && style->texture == TW_TEXTURE_LIGHT;
}

bool look_of_edge(const Canvas *canvas, const TwValueStyle *before, const TwValueStyle *after,
                  double fraction, Look *look)
{
	const TwValueStyle *longer = fraction < 0.5 ? after : before;
	const TwValueStyle *shorter = fraction < 0.5 ? before : after;
	/* Blocks are solid, which would make waiting to run look like running. */
	if (is_light(longer) || (!is_bar(longer) && (!is_bar(shorter) || is_light(shorter))))
		return false;
	/* Values with no style of their own all look alike without colour, so a gap parts them. */
	const bool needs_gap = is_bar(before) && is_bar(after) && !after->word;
	if (!canvas->unicode) {
		if (!is_bar(after) || after->word)
			return false;
		*look = (Look){ .glyph = "[", .role = role_of_style(after) };
		return true;
	}
	/* There are blocks only for the left of a cell; its right is one of those, inverted. */
	*look = (Look){ .glyph = widths[some_eighths(fraction) - 1],
		            .role = role_of_style(is_bar(before) ? before : after),
		            .is_inverse = !is_bar(before) };
	if (is_bar(before) && is_bar(after)) {
		look->paper = role_of_style(after);
		look->without_paper = needs_gap ? "▊" : "▇";
	}
	return true;
}

void look_draw(const Look *look, const Canvas *canvas, int x, int y)
{
	const Rect cell = { x, y, 1, 1 };
	canvas_fill(canvas, cell, look->role, look->glyph);
	if (look->is_inverse)
		canvas_invert(canvas, cell);
	if (look->paper != ROLE_TEXT)
		canvas_paper(canvas, x, y, look->paper, look->without_paper);
}
