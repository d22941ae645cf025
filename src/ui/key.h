/* Keys, and their names in keymaps and help. */
#pragma once

#include "tracewalk/api.h"

/* A Unicode character or a named key, with any modifiers or-ed in. */
typedef uint32_t Key;

enum {
	KEY_NONE = 0,
	KEY_ESCAPE = 0x110000,
	KEY_ENTER,
	KEY_TAB,
	KEY_BACKSPACE,
	KEY_DELETE,
	KEY_INSERT,
	KEY_UP,
	KEY_DOWN,
	KEY_LEFT,
	KEY_RIGHT,
	KEY_HOME,
	KEY_END,
	KEY_PAGE_UP,
	KEY_PAGE_DOWN,
	KEY_F1, /* F2 to F12 follow. */

	KEY_SHIFT = 1 << 24,
	KEY_ALT = 1 << 25,
	KEY_CTRL = 1 << 26,
};

static inline bool key_is_character(Key key)
{
	return key != KEY_NONE && key < KEY_ESCAPE;
}

/* From "j", "G", "space", "ctrl-f", "shift-tab". Fails for a key that no terminal can send. */
bool key_parse(const char *name, Key *key, GError **error);
/* Appends a name that key_parse() reads back: "j", "Ctrl-f", "Shift-Tab". */
void key_append_name(GString *text, Key key);
