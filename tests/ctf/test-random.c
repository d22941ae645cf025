/*
 * Random metadata, and data encoded for it by other means than the reader's. An event is only found if the
 * plan passes the one before rightly, and its values come from the tree walk, so each checks the other.
 */
#include <criterion/criterion.h>

#include "tests/ctf/reading.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"
#include "trace/accessor.h"
#include "trace/fields.h"

enum {
	TRACES = 150,
	CLASSES = 4,
	MOST_MEMBERS = 5,
	DEEPEST = 3,
	EVENTS_PER_PACKET = 12,
};

typedef enum {
	INTEGER,
	DOUBLE,
	STRING,
	TEXT,
	STRUCT,
	ARRAY,
	SEQUENCE, /* In a structure, after its length. */
	VARIANT,  /* In a structure, after its tag. */
} Kind;

typedef struct Shape {
	Kind kind;
	unsigned bits;
	unsigned alignment; /* As declared. */
	bool is_signed;
	unsigned count; /* Of children, elements or characters. */
	struct Shape *children[MOST_MEMBERS];
} Shape;

typedef struct {
	GRand *random;
	GPtrArray *shapes;
	TestBits *bits;
	GString *expected;
} Maker;

static unsigned below(const Maker *maker, unsigned limit)
{
	return (unsigned)g_rand_int_range(maker->random, 0, (int32_t)limit);
}

static Shape *make_shape(Maker *maker, Kind kind, unsigned depth)
{
	Shape *shape = g_new0(Shape, 1);
	g_ptr_array_add(maker->shapes, shape);
	shape->kind = kind;
	shape->bits = below(maker, 2) ? 8U << below(maker, 4) : 1 + below(maker, 64);
	shape->alignment = below(maker, 2) ? 8 : 1U << below(maker, 7);
	shape->is_signed = below(maker, 2);
	shape->count = below(maker, MOST_MEMBERS) + (kind == VARIANT || kind == TEXT);
	const unsigned children = kind == STRUCT || kind == VARIANT ? shape->count : kind >= ARRAY;
	for (unsigned i = 0; i < children; i++) {
		const Kind child =
			below(maker, 2) ? INTEGER : (Kind)below(maker, depth < DEEPEST ? VARIANT + 1 : STRUCT);
		shape->children[i] = make_shape(maker, child, depth + 1);
	}
	return shape;
}

static void declare(GString *tsdl, const Shape *shape);

static void declare_members(GString *tsdl, const Shape *shape)
{
	for (unsigned i = 0; i < shape->count; i++) {
		declare(tsdl, shape->children[i]);
		g_string_append_printf(tsdl, " m%u; ", i);
	}
}

/* What needs a declarator, a length or a tag is wrapped in a structure, so any shape is a type specifier. */
static void declare(GString *tsdl, const Shape *shape)
{
	switch (shape->kind) {
	case INTEGER:
		g_string_append_printf(tsdl, "integer { size = %u; align = %u; signed = %d; }", shape->bits,
		                       shape->alignment, shape->is_signed);
		break;
	case DOUBLE:
		g_string_append_printf(tsdl, "floating_point { exp_dig = 11; mant_dig = 53; align = %u; }",
		                       shape->alignment);
		break;
	case STRING:
		g_string_append(tsdl, "string");
		break;
	case TEXT:
		g_string_append_printf(tsdl, "struct { integer { size = 8; encoding = UTF8; } text[%u]; }",
		                       shape->count);
		break;
	case STRUCT:
		declare_members(g_string_append(tsdl, "struct { "), shape);
		g_string_append_printf(tsdl, "} align(%u)", shape->alignment);
		break;
	case ARRAY:
		declare(g_string_append(tsdl, "struct { "), shape->children[0]);
		g_string_append_printf(tsdl, " items[%u]; }", shape->count);
		break;
	case SEQUENCE:
		declare(g_string_append(tsdl, "struct { integer { size = 3; } n; "), shape->children[0]);
		g_string_append(tsdl, " items[n]; }");
		break;
	case VARIANT:
		declare_members(
			g_string_append(
				tsdl, "struct { enum : integer { size = 3; } { m0, m1, m2, m3, m4 } tag; variant <tag> { "),
			shape);
		g_string_append(tsdl, "} choice; }");
		break;
	}
}

static unsigned alignment_of(const Shape *shape)
{
	if (shape->kind == STRING || shape->kind == TEXT)
		return 8;
	if (shape->kind == ARRAY || shape->kind == SEQUENCE)
		return alignment_of(shape->children[0]);
	unsigned alignment = shape->kind == VARIANT ? 1 : shape->alignment;
	for (unsigned i = 0; shape->kind == STRUCT && i < shape->count; i++)
		alignment = MAX(alignment, alignment_of(shape->children[i]));
	return alignment;
}

static uint64_t random_word(const Maker *maker)
{
	const uint64_t high = g_rand_int(maker->random);
	return high << 32 | g_rand_int(maker->random);
}

static void encode_integer(Maker *maker, const Shape *shape)
{
	const uint64_t word = random_word(maker);
	test_bits_put(maker->bits, word >> (64 - shape->bits), shape->bits);
	if (shape->is_signed)
		g_string_append_printf(maker->expected, "%" G_GINT64_FORMAT, (int64_t)word >> (64 - shape->bits));
	else
		g_string_append_printf(maker->expected, "%" G_GUINT64_FORMAT, word >> (64 - shape->bits));
}

static void encode(Maker *maker, const Shape *shape);

static void encode_list(Maker *maker, const Shape *shape, unsigned count, const char *brackets)
{
	g_string_append_c(maker->expected, brackets[0]);
	for (unsigned i = 0; i < count; i++) {
		g_string_append(maker->expected, i ? " " : "");
		encode(maker, shape->children[shape->kind == STRUCT ? i : 0]);
	}
	g_string_append_c(maker->expected, brackets[1]);
}

static unsigned encode_selector(Maker *maker, unsigned limit)
{
	const unsigned value = below(maker, limit);
	test_bits_put(maker->bits, value, 3);
	g_string_append_printf(maker->expected, "%u ", value);
	return value;
}

static void encode_wrapped(Maker *maker, const Shape *shape, const char *word)
{
	if (shape->kind == TEXT) {
		test_bits_put_text(maker->bits, word, shape->count);
		g_string_append_printf(maker->expected, "\"%.*s\"", (int)shape->count, word);
	} else if (shape->kind == VARIANT) {
		const unsigned option = encode_selector(maker, shape->count);
		g_string_append_c(maker->expected, '{');
		encode(maker, shape->children[option]);
		g_string_append_c(maker->expected, '}');
	} else {
		const unsigned count = shape->kind == ARRAY ? shape->count : encode_selector(maker, 4);
		test_bits_align(maker->bits, alignment_of(shape));
		encode_list(maker, shape, count, "[]");
	}
}

static void encode(Maker *maker, const Shape *shape)
{
	test_bits_align(maker->bits, alignment_of(shape));
	const char *word = &"abcdefg"[below(maker, 8)];
	if (shape->kind == INTEGER) {
		encode_integer(maker, shape);
	} else if (shape->kind == DOUBLE) {
		const double real = g_rand_double_range(maker->random, -1e9, 1e9);
		test_bits_put_double(maker->bits, real);
		g_string_append_printf(maker->expected, "%.17g", real);
	} else if (shape->kind == STRING) {
		test_bits_put_string(maker->bits, word);
		g_string_append_printf(maker->expected, "\"%s\"", word);
	} else if (shape->kind == STRUCT) {
		encode_list(maker, shape, shape->count, "{}");
	} else {
		g_string_append_c(maker->expected, '{');
		encode_wrapped(maker, shape, word);
		g_string_append_c(maker->expected, '}');
	}
}

typedef struct {
	unsigned header_alignment;
	unsigned stamp_bits;
	bool dated_packets;
	Shape *context;
	Shape *payloads[CLASSES];
} Layout;

static char *make_metadata(Maker *maker, Layout *layout)
{
	GString *tsdl = g_string_new(NULL);
	g_string_printf(tsdl,
	                "trace { major = 1; minor = 8; byte_order = %s; };\n"
	                "stream { packet.context := struct { integer { size = 32; } packet_size, content_size;"
	                " integer { size = 64; } %s; };\n"
	                "event.header := struct { integer { size = 4; } id; integer { size = %u; align = 1; } "
	                "timestamp; } align(%u);\n"
	                "event.context := ",
	                maker->bits->order == TEST_BIG_ENDIAN ? "be" : "le",
	                layout->dated_packets ? "timestamp_begin" : "other", layout->stamp_bits,
	                layout->header_alignment);
	layout->context = make_shape(maker, STRUCT, DEEPEST);
	declare(tsdl, layout->context);
	g_string_append(tsdl, "; };\n");
	for (unsigned id = 0; id < CLASSES; id++) {
		layout->payloads[id] = make_shape(maker, STRUCT, 0);
		g_string_append_printf(tsdl, "event { name = e%u; id = %u; fields := ", id, id);
		declare(tsdl, layout->payloads[id]);
		g_string_append(tsdl, "; };\n");
	}
	return g_string_free(tsdl, FALSE);
}

static void make_packet(Maker *maker, const Layout *layout, uint64_t *time)
{
	TestBits *bits = maker->bits;
	test_bits_clear(bits);
	test_bits_put(bits, 0, 64);
	test_bits_put(bits, *time, 64);
	for (unsigned left = below(maker, EVENTS_PER_PACKET); left > 0; left--) {
		const unsigned id = below(maker, CLASSES);
		*time += (uint64_t)below(maker, 3) * below(maker, 1000);
		test_bits_align(bits, layout->header_alignment);
		test_bits_put(bits, id, 4);
		test_bits_put(bits, *time, layout->stamp_bits);
		const size_t line = maker->expected->len;
		encode(maker, layout->context);
		g_string_append_printf(g_string_truncate(maker->expected, line), "%" G_GUINT64_FORMAT " e%u ", *time,
		                       id);
		encode(maker, layout->payloads[id]);
		g_string_append_c(maker->expected, '\n');
	}
	test_bits_set(bits, 32, bits->length, 32);
	test_bits_align(bits, 8U << below(maker, 6));
	test_bits_set(bits, 0, bits->length, 32);
}

static char *write_random_trace(const char *folder, uint32_t seed)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(seed);
	g_autoptr(GPtrArray) shapes = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(TestBits) packet = test_bits_new(seed % 2 ? TEST_BIG_ENDIAN : TEST_LITTLE_ENDIAN);
	g_autoptr(TestBits) stream = test_bits_new(packet->order);
	Maker maker = { random, shapes, packet, g_string_new(NULL) };
	Layout layout = { .header_alignment = 1U << below(&maker, 6), .dated_packets = seed % 3 };
	layout.stamp_bits = below(&maker, 2) ? 12 + 8 * below(&maker, 7) : 12 + below(&maker, 53);
	g_autofree char *metadata = make_metadata(&maker, &layout);
	uint64_t time = 1;
	for (unsigned left = 1 + below(&maker, 12); left > 0; left--) {
		make_packet(&maker, &layout, &time);
		test_bits_put_bytes(stream, packet->data, test_bits_size(packet));
	}
	test_write_raw_trace(folder, metadata, stream);
	return g_string_free(maker.expected, FALSE);
}

static size_t compare_accessors(const TwEvent *event, TwFields *fields, TwScope scope)
{
	tw_fields_decode(fields, event, scope);
	const TwField *root = tw_fields_scope(fields, scope);
	for (const TwField *field = tw_field_next_child(root, NULL); field;
	     field = tw_field_next_child(root, field)) {
		g_autoptr(TwAccessor) accessor = tw_accessor_new(tw_event_type(event), scope, field->type->name);
		const TwValue value = tw_accessor_read(accessor, event);
		if (!tw_value_equal(&value, &field->value))
			cr_assert_fail("the accessor for %s of scope %d reads another value", field->type->name, scope);
	}
	return root->child_count;
}

Test(random_traces, decode_to_what_was_encoded)
{
	const char *folder = test_folder();
	for (uint32_t seed = 0; seed < TRACES; seed++) {
		g_autofree char *expected = write_random_trace(folder, seed);
		g_autofree char *read = test_read_all(folder);
		cr_assert_str_eq(read, expected, "seed %u: read\n%s\nnot\n%s", seed, read, expected);
	}
}

Test(random_traces, give_accessors_the_values_of_the_walk)
{
	const char *folder = test_folder();
	g_autoptr(TwFields) fields = tw_fields_new();
	size_t compared = 0;
	for (uint32_t seed = TRACES; seed < 2 * TRACES; seed++) {
		g_free(write_random_trace(folder, seed));
		g_autoptr(TwTraceset) traceset = test_open(folder);
		g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
		while (tw_cursor_next(cursor) == TW_STEP_OK) {
			compared += compare_accessors(tw_cursor_event(cursor), fields, TW_SCOPE_PACKET_CONTEXT);
			compared += compare_accessors(tw_cursor_event(cursor), fields, TW_SCOPE_COMMON_CONTEXT);
			compared += compare_accessors(tw_cursor_event(cursor), fields, TW_SCOPE_PAYLOAD);
		}
	}
	cr_assert_gt(compared, 10000);
}
