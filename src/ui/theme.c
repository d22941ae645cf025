/* Reading themes. */
#include "ui/theme.h"

#include "ui/layers.h"

static const LayerKind themes = {
	.what = "theme",
	.folder = "themes",
	.base = "dark",
	.keys = (const char *const[]){ "version", "extends", "roles", NULL },
};

static bool fail_unknown_role(const TwYaml *entry, GError **error)
{
	const char *names[ROLE_COUNT + 1] = { NULL };
	for (Role role = ROLE_TEXT; role < ROLE_COUNT; role++)
		names[role] = role_name(role);
	return tw_yaml_fail_unknown(entry, "role", tw_yaml_key(entry), names, error);
}

static bool read_role(Theme *theme, const TwYaml *entry, GError **error)
{
	const Role role = role_find(tw_yaml_key(entry));
	GError *cause = NULL;
	if (role == ROLE_COUNT)
		return fail_unknown_role(entry, error);
	if (tw_yaml_is_null(entry) || !tw_yaml_text(entry))
		return tw_yaml_fail(entry, error, "'%s' needs a style, such as: bold yellow on 236", role_name(role));
	return style_parse(tw_yaml_text(entry), &theme->styles[role], &cause) ||
	       layers_fail_at(entry, cause, error);
}

bool theme_load(Theme *theme, const char *name, GError **error)
{
	g_autoptr(GPtrArray) roots = layers_load(&themes, name, error);
	if (!roots)
		return false;
	for (Role role = ROLE_TEXT; role < ROLE_COUNT; role++)
		theme->styles[role] = STYLE_PLAIN;
	for (guint i = 0; i < roots->len; i++) {
		const TwYaml *roles = tw_yaml_find(roots->pdata[i], "roles");
		if (roles && !tw_yaml_expect(roles, TW_YAML_MAP, error))
			return false;
		for (size_t j = 0; roles && j < tw_yaml_count(roles); j++) {
			if (!read_role(theme, tw_yaml_child(roles, j), error))
				return false;
		}
	}
	return true;
}

Style theme_style(const Theme *theme, Role role, Role overlay)
{
	const Style style = style_merge(theme->styles[ROLE_TEXT], theme->styles[role]);
	return overlay == ROLE_TEXT ? style : style_merge(style, theme->styles[overlay]);
}

Style theme_cell(const Theme *theme, const Cell *cell, bool is_rich, const char **text)
{
	Style style = theme_style(theme, cell->role, cell->overlay);
	const Colour ink = style.foreground;
	const Colour paper = theme->styles[cell->paper].foreground;
	*text = cell->text;
	/* Of eight colours, most cannot be read on another. */
	if (!is_rich && cell->overlay == ROLE_CURRENT_ROW &&
	    theme->styles[ROLE_CURRENT_ROW].background.basic >= 0)
		style.foreground = theme_style(theme, ROLE_TEXT, ROLE_CURRENT_ROW).foreground;
	if (cell->is_inverse)
		style.attributes ^= STYLE_REVERSE;
	if (cell->paper == ROLE_TEXT)
		return style;
	if (paper.rich >= 0 && (is_rich ? paper.rich != ink.rich : paper.basic != ink.basic))
		style.background = paper;
	else if (cell->without_paper)
		*text = cell->without_paper;
	return style;
}
