/* All that the user can configure: config.yaml, and the keymap and theme that it or the options choose. */
#pragma once

#include "ui/keymap.h"
#include "ui/run.h"
#include "ui/theme.h"

typedef struct {
	Catalogue *catalogue;
	Keymap *keymap;
	Theme theme;
	Theme colourless_theme; /* For a terminal that turns out to have no colours. */
	Theme light_theme;      /* For one that turns out to be light, if `suits_background`. */
	bool suits_background;  /* No theme was asked for. */
	bool mouse;
	TwCharset charset;
	bool suits_font; /* Nor was ASCII asked for, or refused. */
} Settings;

Settings *settings_load(const BrowserOptions *options, GError **error);
void settings_free(Settings *settings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)
