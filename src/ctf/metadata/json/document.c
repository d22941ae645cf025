/* A whole metadata stream: splits it into fragments, and saves what it can if the end is damaged. */
#include "ctf/metadata/json/document.h"

#include <string.h>

#include "ctf/metadata/classes.h"
#include "ctf/metadata/json/ctf2.h"

bool ctf2_recognise(TwBytes text)
{
	Ctf2Text start = { .next = text.data, .end = text.data + text.length };
	return ctf2_text_skip_space(&start) ||
	       (start.next < start.end && (*start.next == '{' || *start.next == '['));
}

/* A mistake in the middle stays an error: reading on would drop the events after it without need. */
static void tolerate_damaged_end(const Ctf2Text *text, bool has_separator)
{
	CtfBuilder *builder = text->builder;
	const size_t rest = (size_t)(text->end - text->next);
	const bool is_last = has_separator ? !memchr(text->next, CTF2_SEPARATOR, rest) : rest == 0;
	if (is_last && builder->fault.code == TW_ERROR_INVALID && g_hash_table_size(builder->events_by_id) > 0)
		ctf_tolerate_fault(builder, "only the fragments before this are used");
}

static void read_fragments(Ctf2Document *document, Ctf2Text *text)
{
	CtfBuilder *builder = document->builder;
	bool has_missed_separator = false;
	while (!ctf_failed(builder)) {
		const bool has_separator = ctf2_text_skip_space(text);
		if (text->next == text->end)
			return;
		if (*text->next == '[' && !has_separator && !document->has_preamble)
			ctf_refuse(builder, text->line,
			           "the metadata is a JSON array: it follows a pre-release draft of CTF 2, which is not "
			           "supported");
		g_autoptr(json_object) json = ctf2_text_take_object(text);
		if (!json) {
			tolerate_damaged_end(text, has_separator);
			return;
		}
		if (!has_separator && !has_missed_separator)
			ctf_violation(builder, ctf2_line_of(json), "each fragment must start with the byte 0x1E");
		has_missed_separator |= !has_separator;
		ctf2_read_fragment(document, json);
	}
}

void ctf2_read(CtfBuilder *builder, TwBytes text)
{
	g_autoptr(CtfArena) arena = ctf_arena_new();
	Ctf2Document document = { .builder = builder, .arena = arena };
	document.aliases = ctf_names_new_space(&builder->names);
	document.clocks = ctf_names_new_space(&builder->names);
	builder->metadata->major_version = 2;

	Ctf2Text rest = { .builder = builder, .next = text.data, .end = text.data + text.length, .line = 1 };
	read_fragments(&document, &rest);
	if (!document.has_preamble)
		ctf_fail(builder, 0, "the metadata has no fragments");
	if (builder->metadata->stream_classes->len == 0)
		ctf_add_stream_class(builder, 0, 0);
	/* Many of the names are in the arena that is about to go. */
	g_hash_table_remove_all(builder->names.table);
}
