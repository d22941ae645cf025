/* Reading and writing the names of keys. */
#include "ui/key.h"

#include <string.h>

#include "ui/fail.h"

typedef struct {
	const char *name;
	Key key;
} KeyName;

/* A key's first name is the one that is shown. */
static const KeyName named_keys[] = {
	{ "Space", ' ' },
	{ "Esc", KEY_ESCAPE },
	{ "Escape", KEY_ESCAPE },
	{ "Enter", KEY_ENTER },
	{ "Return", KEY_ENTER },
	{ "Tab", KEY_TAB },
	{ "Backspace", KEY_BACKSPACE },
	{ "Delete", KEY_DELETE },
	{ "Insert", KEY_INSERT },
	{ "Up", KEY_UP },
	{ "Down", KEY_DOWN },
	{ "Left", KEY_LEFT },
	{ "Right", KEY_RIGHT },
	{ "Home", KEY_HOME },
	{ "End", KEY_END },
	{ "PgUp", KEY_PAGE_UP },
	{ "PageUp", KEY_PAGE_UP },
	{ "PgDn", KEY_PAGE_DOWN },
	{ "PageDown", KEY_PAGE_DOWN },
	{ "F1", KEY_F1 },
	{ "F2", KEY_F1 + 1 },
	{ "F3", KEY_F1 + 2 },
	{ "F4", KEY_F1 + 3 },
	{ "F5", KEY_F1 + 4 },
	{ "F6", KEY_F1 + 5 },
	{ "F7", KEY_F1 + 6 },
	{ "F8", KEY_F1 + 7 },
	{ "F9", KEY_F1 + 8 },
	{ "F10", KEY_F1 + 9 },
	{ "F11", KEY_F1 + 10 },
	{ "F12", KEY_F1 + 11 },
};

static const KeyName modifiers[] = { { "Ctrl-", KEY_CTRL }, { "Alt-", KEY_ALT }, { "Shift-", KEY_SHIFT } };

static Key take_modifier(const char **name)
{
	for (size_t i = 0; i < G_N_ELEMENTS(modifiers); i++) {
		const size_t length = strlen(modifiers[i].name);
		if (g_ascii_strncasecmp(*name, modifiers[i].name, length) == 0 && (*name)[length]) {
			*name += length;
			return modifiers[i].key;
		}
	}
	return KEY_NONE;
}

static Key find_plain_key(const char *name)
{
	if (g_utf8_validate(name, -1, NULL) && g_utf8_strlen(name, -1) == 1)
		return g_utf8_get_char(name);
	for (size_t i = 0; i < G_N_ELEMENTS(named_keys); i++) {
		if (g_ascii_strcasecmp(name, named_keys[i].name) == 0)
			return named_keys[i].key;
	}
	return KEY_NONE;
}

static bool fail_unknown_key(const char *name, GError **error)
{
	const char *names[G_N_ELEMENTS(named_keys) + 1] = { NULL };
	for (size_t i = 0; i < G_N_ELEMENTS(named_keys); i++)
		names[i] = named_keys[i].name;
	return fail_unknown(error, "key", name, names,
	                    "write keys like j, G, ctrl-f, alt-x, pgdn, or \"g g\" for two in a row");
}

/* Why a terminal cannot send the key, or NULL if it can. */
static const char *obstacle(Key plain, Key held)
{
	if (!key_is_character(plain))
		return NULL;
	if (held & KEY_SHIFT)
		return "write the shifted character itself";
	if (!(held & KEY_CTRL))
		return NULL;
	if (plain < 0x80 && strchr("him[j", (int)plain))
		return "it arrives as Backspace, Tab, Enter or Esc; use that name";
	return plain < 0x80 && (g_ascii_islower(plain) || strchr(" \\]^_", (int)plain))
	           ? NULL
	           : "Ctrl goes with letters";
}

bool key_parse(const char *name, Key *key, GError **error)
{
	const char *rest = name;
	Key held = KEY_NONE;
	for (Key modifier = take_modifier(&rest); modifier != KEY_NONE; modifier = take_modifier(&rest))
		held |= modifier;
	Key plain = find_plain_key(rest);
	if (plain == KEY_NONE)
		return fail_unknown_key(rest, error);
	if (held & KEY_CTRL && key_is_character(plain))
		plain = g_unichar_tolower(plain);
	const char *why_not = obstacle(plain, held);
	if (why_not)
		return fail(error, "terminals cannot send '%s': %s", name, why_not);
	*key = plain | held;
	return true;
}

void key_append_name(GString *text, Key key)
{
	for (size_t i = 0; i < G_N_ELEMENTS(modifiers); i++) {
		if (key & modifiers[i].key)
			g_string_append(text, modifiers[i].name);
		key &= ~modifiers[i].key;
	}
	for (size_t i = 0; i < G_N_ELEMENTS(named_keys); i++) {
		if (named_keys[i].key == key) {
			g_string_append(text, named_keys[i].name);
			return;
		}
	}
	g_string_append_unichar(text, key);
}
