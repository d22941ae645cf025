/* Spelling fields, for the list and the tree alike. */
#include "views/phrase.h"

#include <inttypes.h>

#include "analysis/meaning/meaning.h"
#include "base/text.h"
#include "base/value.h"
#include "trace/type.h"

#define OMISSION "..."

enum {
	MOST_ELEMENTS = 16
};

typedef struct {
	Role role;
	size_t end;
} Part;

Phrase *phrase_new(void)
{
	return phrase_new_about(NULL, NULL);
}

Phrase *phrase_new_about(const TwEvent *event, TwSymbolReader *symbols)
{
	Phrase *phrase = g_new(Phrase, 1);
	*phrase = (Phrase){ g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(Part)), event, symbols };
	return phrase;
}

void phrase_free(Phrase *phrase)
{
	if (!phrase)
		return;
	g_string_free(phrase->text, TRUE);
	g_array_unref(phrase->parts);
	g_free(phrase);
}

/* Gives a role to the text appended since the last part. */
static void end_part(Phrase *phrase, Role role)
{
	const Part part = { role, phrase->text->len };
	g_array_append_val(phrase->parts, part);
}

void phrase_add(Phrase *phrase, Role role, const char *text)
{
	g_string_append(phrase->text, text);
	end_part(phrase, role);
}

int phrase_draw_part(const Phrase *phrase, size_t begin, size_t end, const Canvas *canvas, int x, int y)
{
	for (guint i = 0; i < phrase->parts->len && begin < end; i++) {
		const Part part = g_array_index(phrase->parts, Part, i);
		const size_t stop = MIN(part.end, end);
		if (stop <= begin)
			continue;
		x = canvas_bytes(canvas, x, y, part.role, (TwBytes){ phrase->text->str + begin, stop - begin });
		begin = stop;
	}
	return x;
}

int phrase_draw(const Phrase *phrase, const Canvas *canvas, int x, int y)
{
	return phrase_draw_part(phrase, 0, phrase->text->len, canvas, x, y);
}

static void append_integer(GString *text, const TwValue *value, const TwFieldType *type)
{
	const bool is_signed = value->kind == TW_VALUE_SIGNED;
	uint64_t bits = is_signed ? (uint64_t)value->signed_int : value->unsigned_int;
	if (type->bits > 0 && type->bits < 64)
		bits &= (UINT64_C(1) << type->bits) - 1;
	if (type->base == 16 || type->kind == TW_FIELD_BITS) {
		g_string_append_printf(text, "0x%" PRIX64, bits);
	} else if (type->base == 8) {
		g_string_append_printf(text, "%#" PRIo64, bits);
	} else if (type->base == 2) {
		g_string_append(text, "0b");
		for (int bit = type->bits > 0 ? (int)MIN(type->bits, 64) - 1 : 63; bit >= 0; bit--)
			g_string_append_c(text, bits >> bit & 1 ? '1' : '0');
	} else if (is_signed) {
		g_string_append_printf(text, "%" PRId64, value->signed_int);
	} else {
		g_string_append_printf(text, "%" PRIu64, value->unsigned_int);
	}
}

/* With the fewest digits that still tell the number from its neighbours. */
static void append_float(GString *text, double real, const TwFieldType *type)
{
	char digits[G_ASCII_DTOSTR_BUF_SIZE];
	for (int precision = 6; precision <= 17; precision++) {
		char format[8];
		g_snprintf(format, sizeof format, "%%.%dg", precision);
		const double read_back = g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, format, real), NULL);
		if (type->bits == 32 ? (float)read_back == (float)real : read_back == real)
			break;
	}
	g_string_append(text, digits);
}

static void add_string(Phrase *phrase, TwBytes bytes, size_t room)
{
	size_t length = MIN(bytes.length, room);
	for (int back = 0; back < 3 && length > 0 && length < bytes.length && (bytes.data[length] & 0xc0) == 0x80;
	     back++)
		length--;
	g_string_append_c(phrase->text, '"');
	tw_text_append_safe(phrase->text, bytes.data, length);
	phrase_add(phrase, ROLE_STRING, length < bytes.length ? OMISSION : "\"");
}

static void add_blob(Phrase *phrase, TwBytes bytes, size_t room)
{
	const size_t length = MIN(bytes.length, room / 3);
	for (size_t i = 0; i < length; i++)
		g_string_append_printf(phrase->text, "%s%02x", i ? " " : "", (uint8_t)bytes.data[i]);
	phrase_add(phrase, ROLE_NUMBER, length < bytes.length ? OMISSION : "");
}

static void add_labels(Phrase *phrase, const TwReading *reading)
{
	size_t state = 0;
	size_t count = 0;
	for (const char *label = tw_reading_next_label(reading, &state); label;
	     label = tw_reading_next_label(reading, &state))
		g_string_append_printf(phrase->text, "%s%s", count++ ? ", " : " (", label);
	if (count > 0)
		phrase_add(phrase, ROLE_LABEL, ")");
}

static void add_meaning(Phrase *phrase, const TwFieldType *type, const TwValue *value)
{
	g_autofree char *meaning = tw_meaning_of(phrase->event, type, value, phrase->symbols);
	if (!meaning)
		return;
	g_string_append(phrase->text, " (");
	tw_text_append_safe(phrase->text, meaning, strlen(meaning));
	phrase_add(phrase, ROLE_LABEL, ")");
}

static void add_number(Phrase *phrase, const TwReading *reading)
{
	static const TwFieldType plain = { .name = "", .kind = TW_FIELD_INTEGER };
	const TwValue *value = &reading->value;
	const TwFieldType *type = reading->type ? reading->type : &plain;
	if (value->kind == TW_VALUE_BOOL)
		g_string_append(phrase->text, value->unsigned_int ? "true" : "false");
	else if (value->kind == TW_VALUE_FLOAT)
		append_float(phrase->text, value->real, type);
	else if (value->kind == TW_VALUE_WIDE)
		tw_wide_append(phrase->text, value->bytes, 10);
	else
		append_integer(phrase->text, value, type);
	end_part(phrase, ROLE_NUMBER);
	if (tw_value_is_integer(value) && !(phrase->event && tw_meaning_overrules_labels(phrase->event, type)))
		add_labels(phrase, reading);
	if (phrase->event)
		add_meaning(phrase, type, value);
}

/* perf and ftrace start every payload with a dozen fields of their own. The event's matter more. */
static const TwField *first_telling_member(const TwField *structure)
{
	const TwField *last_common = tw_field_find(structure, "common_pid");
	const TwField *own = last_common ? tw_field_next_child(structure, last_common) : NULL;
	return own ? own : tw_field_next_child(structure, NULL);
}

/* Goes round the members, and gives NULL on coming back to `first`. */
static const TwField *member_after(const TwField *structure, const TwField *member, const TwField *first)
{
	const TwField *next = tw_field_next_child(structure, member);
	if (!next)
		next = tw_field_next_child(structure, NULL);
	return next == first ? NULL : next;
}

void phrase_add_members(Phrase *phrase, const TwField *structure, size_t limit)
{
	const bool is_array = tw_field_type_kind(tw_field_type(structure)) == TW_FIELD_ARRAY;
	const TwField *first = is_array ? tw_field_next_child(structure, NULL) : first_telling_member(structure);
	size_t count = 0;
	for (const TwField *child = first; child; child = member_after(structure, child, first)) {
		const char *name = is_array ? "" : tw_field_type_name(tw_field_type(child));
		if (count++ > 0)
			phrase_add(phrase, ROLE_FAINT, is_array ? ", " : " ");
		if (phrase->text->len >= limit || (is_array && count > MOST_ELEMENTS)) {
			phrase_add(phrase, ROLE_FAINT, OMISSION);
			return;
		}
		if (*name) {
			g_string_append(phrase->text, name);
			phrase_add(phrase, ROLE_FIELD_NAME, "=");
		}
		phrase_add_value(phrase, child, limit);
	}
}

void phrase_add_value(Phrase *phrase, const TwField *field, size_t limit)
{
	const TwReading reading = { *tw_field_value(field), tw_field_type(field), field };
	phrase_add_reading(phrase, &reading, limit);
}

void phrase_add_reading(Phrase *phrase, const TwReading *reading, size_t limit)
{
	const TwValue *value = &reading->value;
	const TwField *field = reading->compound;
	const size_t room = limit - MIN(phrase->text->len, limit);
	if (value->kind == TW_VALUE_STRING) {
		add_string(phrase, value->bytes, room);
	} else if (value->kind == TW_VALUE_BLOB) {
		add_blob(phrase, value->bytes, room);
	} else if (value->kind != TW_VALUE_NONE) {
		add_number(phrase, reading);
	} else if (field) {
		const bool is_array = tw_field_type_kind(tw_field_type(field)) == TW_FIELD_ARRAY;
		phrase_add(phrase, ROLE_FAINT, is_array ? "[" : "{");
		phrase_add_members(phrase, field, limit);
		phrase_add(phrase, ROLE_FAINT, is_array ? "]" : "}");
	}
}
