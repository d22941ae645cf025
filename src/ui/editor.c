/* Line editing. */
#include "ui/editor.h"

#include <string.h>

/* Where a key takes the point. */
typedef size_t (*Motion)(const Editor *editor);

static bool is_mark_at(const Editor *editor, size_t offset)
{
	return g_unichar_ismark(g_utf8_get_char(editor->text->str + offset));
}

static size_t character_before(const Editor *editor)
{
	const char *text = editor->text->str;
	size_t offset = editor->point;
	while (offset > 0) {
		offset = (size_t)(g_utf8_prev_char(text + offset) - text);
		if (!is_mark_at(editor, offset))
			break;
	}
	return offset;
}

static size_t character_after(const Editor *editor)
{
	const char *text = editor->text->str;
	size_t offset = editor->point;
	while (offset < editor->text->len) {
		offset = (size_t)(g_utf8_next_char(text + offset) - text);
		if (!is_mark_at(editor, offset))
			break;
	}
	return offset;
}

static size_t word_before(const Editor *editor)
{
	size_t offset = editor->point;
	while (offset > 0 && editor->text->str[offset - 1] == ' ')
		offset--;
	while (offset > 0 && editor->text->str[offset - 1] != ' ')
		offset--;
	return offset;
}

static size_t word_after(const Editor *editor)
{
	const size_t offset = editor->point + strspn(editor->text->str + editor->point, " ");
	return offset + strcspn(editor->text->str + offset, " ");
}

static size_t line_start(G_GNUC_UNUSED const Editor *editor)
{
	return 0;
}

static size_t line_end(const Editor *editor)
{
	return editor->text->len;
}

static const struct {
	Key key;
	bool deletes;
	Motion motion;
} actions[] = {
	{ KEY_LEFT, false, character_before },
	{ KEY_CTRL | 'b', false, character_before },
	{ KEY_RIGHT, false, character_after },
	{ KEY_CTRL | 'f', false, character_after },
	{ KEY_CTRL | KEY_LEFT, false, word_before },
	{ KEY_ALT | 'b', false, word_before },
	{ KEY_CTRL | KEY_RIGHT, false, word_after },
	{ KEY_ALT | 'f', false, word_after },
	{ KEY_HOME, false, line_start },
	{ KEY_CTRL | 'a', false, line_start },
	{ KEY_END, false, line_end },
	{ KEY_CTRL | 'e', false, line_end },
	{ KEY_BACKSPACE, true, character_before },
	{ KEY_DELETE, true, character_after },
	{ KEY_CTRL | 'd', true, character_after },
	{ KEY_CTRL | 'w', true, word_before },
	{ KEY_ALT | KEY_BACKSPACE, true, word_before },
	{ KEY_ALT | 'd', true, word_after },
	{ KEY_CTRL | 'u', true, line_start },
	{ KEY_CTRL | 'k', true, line_end },
};

static void insert_character(Editor *editor, gunichar character)
{
	const size_t before = editor->text->len;
	g_string_insert_unichar(editor->text, (gssize)editor->point,
	                        g_unichar_iscntrl(character) ? ' ' : character);
	editor->point += editor->text->len - before;
}

void editor_insert(Editor *editor, const char *text)
{
	g_autofree char *valid = g_utf8_make_valid(text, -1);
	for (const char *at = valid; *at; at = g_utf8_next_char(at))
		insert_character(editor, g_utf8_get_char(at));
}

void editor_set(Editor *editor, const char *text)
{
	g_string_truncate(editor->text, 0);
	editor->point = 0;
	editor_insert(editor, text);
}

bool editor_press(Editor *editor, Key key)
{
	if (key_is_character(key)) {
		insert_character(editor, key);
		return true;
	}
	for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
		if (actions[i].key != key)
			continue;
		const size_t target = actions[i].motion(editor);
		const size_t first = MIN(target, editor->point);
		if (actions[i].deletes)
			g_string_erase(editor->text, (gssize)first, (gssize)(MAX(target, editor->point) - first));
		editor->point = actions[i].deletes ? first : target;
		return true;
	}
	return false;
}
