#include "views/log_entry.h"

#include <string.h>

#include "trace/log_level.h"
#include "ui/text.h"

#define TAB_AS_SPACES "    "

const TwField *log_entry_message(const TwEvent *event, const TwFields *fields)
{
	const TwField *payload = tw_fields_scope(fields, TW_SCOPE_PAYLOAD);
	const TwField *message =
		payload && tw_is_log_entry(tw_event_type(event)) ? tw_field_find(payload, "message") : NULL;
	return message && tw_field_value(message)->kind == TW_VALUE_STRING ? message : NULL;
}

bool log_entry_has(const TwField *field)
{
	return tw_field_value(field)->kind != TW_VALUE_NONE || tw_field_next_child(field, NULL);
}

Role log_entry_name_role(const TwEventType *type)
{
	if (!tw_is_log_entry(type) || type->log_level == TW_NO_LOG_LEVEL)
		return ROLE_EVENT_NAME;
	if (type->log_level <= tw_log_level_named("error"))
		return ROLE_ERROR;
	if (type->log_level == tw_log_level_named("warning"))
		return ROLE_WARNING;
	return type->log_level > tw_log_level_named("info") ? ROLE_FAINT : ROLE_EVENT_NAME;
}

void log_entry_add_line(Phrase *phrase, TwBytes *text, size_t limit)
{
	const char *newline = text->length > 0 ? memchr(text->data, '\n', text->length) : NULL;
	TwBytes line = { text->data, newline ? (size_t)(newline - text->data) : text->length };
	*text = tw_bytes_after(*text, line.length + (newline != NULL));
	line.length -= line.length > 0 && line.data[line.length - 1] == '\r';
	const bool is_cut = line.length > limit;
	line.length = MIN(line.length, limit);
	g_autoptr(GString) shown = g_string_new(NULL);
	while (line.length > 0) {
		const char *tab = memchr(line.data, '\t', line.length);
		const size_t length = tab ? (size_t)(tab - line.data) : line.length;
		g_string_append_len(shown, line.data, (gssize)length);
		g_string_append(shown, tab ? TAB_AS_SPACES : "");
		line = tw_bytes_after(line, length + (tab != NULL));
	}
	/* The canvas escapes what the terminal cannot show, but a phrase ends at a NUL. */
	for (size_t i = 0; i < shown->len; i++) {
		if (shown->str[i] == '\0')
			g_string_insert(g_string_erase(shown, (gssize)i, 1), (gssize)i, "\\x00");
	}
	phrase_add(phrase, ROLE_TEXT, shown->str);
	if (is_cut)
		phrase_add(phrase, ROLE_FAINT, "...");
}

static size_t count_lines(TwBytes text)
{
	size_t count = text.length > 0;
	for (size_t i = 0; i + 1 < text.length; i++)
		count += text.data[i] == '\n';
	return count;
}

/* The event's name gives the level. */
static bool says_anything(const TwField *field)
{
	const TwValue *value = tw_field_value(field);
	return log_entry_has(field) && (value->kind != TW_VALUE_STRING || value->bytes.length > 0) &&
	       strcmp(tw_field_type_name(tw_field_type(field)), "level") != 0;
}

void log_entry_add_summary(Phrase *phrase, const TwFields *fields, const TwField *message, bool unicode,
                           size_t limit)
{
	TwBytes text = tw_field_value(message)->bytes;
	g_autoptr(Phrase) first = phrase_new();
	log_entry_add_line(first, &text, limit);
	/* At the front, where no long line can push it out of sight. */
	if (text.length > 0) {
		g_autofree char *mark = g_strdup_printf("%s%zu ", unicode ? "↵" : "+", count_lines(text));
		phrase_add(phrase, ROLE_KEY, mark);
	}
	phrase_add(phrase, ROLE_TEXT, first->text->str);
	const TwField *payload = tw_fields_scope(fields, TW_SCOPE_PAYLOAD);
	for (const TwField *field = tw_field_next_child(payload, NULL); field && phrase->text->len < limit;
	     field = tw_field_next_child(payload, field)) {
		if (field == message || !says_anything(field))
			continue;
		g_autofree char *name = g_strconcat("  ", tw_field_type_name(tw_field_type(field)), "=", NULL);
		phrase_add(phrase, ROLE_FIELD_NAME, name);
		phrase_add_value(phrase, field, limit);
	}
}
