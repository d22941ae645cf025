/*
 * Random filters against a naive evaluator that shares no code with them: each event is flattened to a table
 * of paths, and a filter is written and worked out for all events at once.
 */
#include <inttypes.h>

#include "tests/filter/fixture.h"
#include "tests/support/sandbox.h"

typedef struct {
	const char *path;
	char *text;       /* NULL for a number. */
	long double real; /* Holds any 64-bit integer exactly. */
	bool is_integer;
	uint64_t bits;
	GPtrArray *labels;
} Fact;

typedef struct {
	GHashTable *facts; /* By path. */
	GString *shown;    /* All that a search looks at, a line each. */
} Flat;

typedef struct {
	GRand *random;
	GArray *events;   /* Of Flat. */
	GPtrArray *facts; /* Those of every event. */
} World;

static void free_fact(gpointer data)
{
	Fact *fact = data;
	g_free(fact->text);
	g_ptr_array_unref(fact->labels);
	g_free(fact);
}

/* An earlier fact of that path hides this one. */
static Fact *add_fact(World *world, Flat *flat, const char *path, const TwValue *value)
{
	Fact *fact = g_new0(Fact, 1);
	*fact = (Fact){ .path = g_intern_string(path), .labels = g_ptr_array_new(), .bits = value->unsigned_int };
	fact->is_integer = value->kind != TW_VALUE_STRING && value->kind != TW_VALUE_FLOAT;
	if (value->kind == TW_VALUE_STRING)
		fact->text = g_strndup(value->bytes.data, value->bytes.length);
	else if (value->kind == TW_VALUE_FLOAT)
		fact->real = value->real;
	else
		fact->real = value->kind == TW_VALUE_SIGNED ? (long double)value->signed_int
		                                            : (long double)value->unsigned_int;
	g_ptr_array_add(world->facts, fact);
	if (!g_hash_table_contains(flat->facts, fact->path))
		g_hash_table_insert(flat->facts, (gpointer)fact->path, fact);
	return fact;
}

static void flatten(World *world, Flat *flat, const char *path, const TwField *field)
{
	const TwFieldType *type = tw_field_type(field);
	const TwValue *value = tw_field_value(field);
	g_string_append_printf(flat->shown, "%s\n", type->name);
	if (value->kind != TW_VALUE_NONE && value->kind <= TW_VALUE_STRING) {
		Fact *fact = add_fact(world, flat, path, value);
		g_string_append_printf(flat->shown, "%s\n", fact->text ? fact->text : "");
		size_t state = 0;
		for (const char *label; (label = tw_field_next_label(field, &state));) {
			g_ptr_array_add(fact->labels, (gpointer)label);
			g_string_append_printf(flat->shown, "%s\n", label);
		}
		/* A NULL label marks an enumeration, even one whose value has no name. */
		if (type->label_count > 0)
			g_ptr_array_add(fact->labels, NULL);
	}
	size_t index = 0;
	for (const TwField *child = NULL; (child = tw_field_next_child(field, child)); index++) {
		g_autoptr(GString) inner = g_string_new(path);
		if (type->kind == TW_FIELD_ARRAY)
			g_string_append_printf(inner, "[%zu]", index);
		else if (type->kind != TW_FIELD_OPTIONAL)
			g_string_append_printf(inner, "['%s']", tw_field_type(child)->name);
		flatten(world, flat, inner->str, child);
	}
}

static void add_event(World *world, const TwEvent *event)
{
	Flat flat = { g_hash_table_new(NULL, NULL), g_string_new(tw_event_type(event)->name) };
	const TwValue name = tw_value_string(tw_event_type(event)->name);
	const TwValue tid = sample_owner(NULL, event, TW_BUILTIN_TID);
	/* Several times over, so that filters often speak of it. */
	for (int i = 0; i < 3; i++)
		add_fact(world, &flat, "name", &name);
	if (tid.kind != TW_VALUE_NONE)
		add_fact(world, &flat, "tid", &tid);
	g_autoptr(TwFields) fields = tw_fields_new();
	tw_fields_decode(fields, event, TW_SCOPE_COMMON_CONTEXT);
	for (TwScope scope = TW_SCOPE_PAYLOAD; scope >= TW_SCOPE_COMMON_CONTEXT; scope--)
		if (tw_fields_scope(fields, scope))
			flatten(world, &flat, scope == TW_SCOPE_PAYLOAD ? "payload" : "context",
			        tw_fields_scope(fields, scope));
	g_array_append_val(world->events, flat);
}

static int pick(const World *world, size_t count)
{
	return g_rand_int_range(world->random, 0, (gint32)count);
}

static const Fact *fact_of(const World *world, guint event, const char *path)
{
	return g_hash_table_lookup(g_array_index(world->events, Flat, event).facts, path);
}

static const char *const relations[] = { "==", "!=", "<", "<=", ">", ">=" };

static bool numbers_relate(int relation, long double a, long double b)
{
	const bool same = a == b || (isnan(a) && isnan(b));
	const bool results[] = { same, !same, a < b, a < b || same, b < a, b < a || same };
	return results[relation];
}

static void append_number(GString *text, const Fact *fact, bool in_hex)
{
	if (!fact->is_integer)
		g_string_append_printf(text, "%.17e", isnan(fact->real) ? NAN : (double)fact->real);
	else if (fact->real < 0)
		g_string_append_printf(text, "%" PRId64, (int64_t)fact->bits);
	else
		g_string_append_printf(text, in_hex ? "0x%" PRIx64 : "%" PRIu64, fact->bits);
}

static void write_number_test(const World *world, const Fact *model, GString *text, bool *holds)
{
	const Fact *other = g_ptr_array_index(world->facts, pick(world, world->facts->len));
	const bool is_field = !other->text && pick(world, 3) == 0;
	const Fact *literal = other->is_integer && pick(world, 3) == 0 ? other : model;
	const uint64_t mask = model->is_integer && pick(world, 4) == 0 ? (uint64_t)pick(world, 256) + 1 : 0;
	const int relation = pick(world, G_N_ELEMENTS(relations));
	g_string_append(text, model->path);
	if (mask)
		g_string_append_printf(text, " & %#" PRIo64, mask);
	g_string_append_printf(text, " %s %s", relations[relation], is_field ? other->path : "");
	if (!is_field)
		append_number(text, literal, pick(world, 2));
	for (guint i = 0; i < world->events->len; i++) {
		const Fact *a = fact_of(world, i, model->path);
		const Fact *b = is_field ? fact_of(world, i, other->path) : literal;
		if (a && b && a->text && b->text && !mask)
			holds[i] = numbers_relate(relation, g_strcmp0(a->text, b->text), 0);
		else
			holds[i] = a && b && !a->text && !b->text && (!mask || a->is_integer) &&
			           numbers_relate(relation, mask ? (long double)(a->bits & mask) : a->real, b->real);
	}
}

static bool fits(const char *text, const char *wanted, bool is_prefix)
{
	return text && (is_prefix ? g_str_has_prefix(text, wanted) : g_str_equal(text, wanted));
}

static void write_text_test(const World *world, const char *path, const char *model, GString *text,
                            bool *holds)
{
	/* What goes before and after the text, for each form and then for its negation. */
	static const char *const forms[][3] = {
		{ "== '", "'", "!= '" },
		{ "in ('", "')", "not in ('" },
		{ "== '", "*'", "!= '" },
		{ "~ '^", "'", "!~ '^" },
	};
	const int form = pick(world, g_str_is_ascii(model) ? 4 : 3);
	const bool is_prefix = form >= 2;
	const bool is_negated = pick(world, 3) == 0;
	g_autofree char *wanted =
		g_strndup(model, is_prefix ? (size_t)pick(world, strlen(model) + 1) : strlen(model));
	g_string_append_printf(text, "%s %s", path, forms[form][is_negated ? 2 : 0]);
	for (const char *at = wanted; *at; at++)
		g_string_append_printf(text, g_ascii_isalnum(*at) ? "%c" : "\\x%02x", (unsigned char)*at);
	g_string_append(text, forms[form][1]);
	for (guint i = 0; i < world->events->len; i++) {
		const Fact *fact = fact_of(world, i, path);
		bool found = fact && fits(fact->text, wanted, is_prefix);
		for (guint label = 0; fact && label < fact->labels->len; label++)
			found |= fits(g_ptr_array_index(fact->labels, label), wanted, is_prefix);
		holds[i] = fact && (fact->text || fact->labels->len > 0) && found != is_negated;
	}
}

static void write_search(const World *world, GString *text, bool *holds)
{
	static const char *const words[] = { "worker-", "sched", "GET",  "get", "Get",
		                                 "_len",    "/etc",  "pair", "tid", "shop:" };
	const char *word = words[pick(world, G_N_ELEMENTS(words))];
	g_autofree char *lower_word = g_ascii_strdown(word, -1);
	g_string_append_printf(text, "\"%s\"", word);
	for (guint i = 0; i < world->events->len; i++) {
		const char *shown = g_array_index(world->events, Flat, i).shown->str;
		holds[i] = g_str_equal(word, lower_word) ? strcasestr(shown, word) : strstr(shown, word);
	}
}

static void write_test(const World *world, GString *text, bool *holds)
{
	const Fact *model = g_ptr_array_index(world->facts, pick(world, world->facts->len));
	if (pick(world, 10) == 0)
		write_search(world, text, holds);
	else if (model->text)
		write_text_test(world, model->path, model->text, text, holds);
	else if (model->labels->len > 1 && pick(world, 2))
		write_text_test(world, model->path, g_ptr_array_index(model->labels, 0), text, holds);
	else
		write_number_test(world, model, text, holds);
}

/* Parentheses are written only where an operator is looser than `tightness`: 0 for or, 1 for and, 2 for not.
 */
static void write_filter(const World *world, int depth, int tightness, GString *text, bool *holds)
{
	static const char *const operators[][2] = { { " || ", " or " }, { "&&", " and " }, { "!", "not " } };
	const int kind = depth == 0 ? 3 : pick(world, 4);
	if (kind == 3) {
		write_test(world, text, holds);
		return;
	}
	g_autofree bool *right = g_new0(bool, world->events->len);
	g_string_append(text, kind < tightness ? "(" : "");
	if (kind < 2)
		write_filter(world, depth - 1, kind, text, holds);
	g_string_append(text, operators[kind][pick(world, 2)]);
	write_filter(world, depth - 1, kind, text, right);
	g_string_append(text, kind < tightness ? ")" : "");
	for (guint i = 0; i < world->events->len; i++) {
		if (kind == 2)
			holds[i] = !right[i];
		else
			holds[i] = kind == 0 ? holds[i] || right[i] : holds[i] && right[i];
	}
}

/* Returns whether the filter told events apart. */
static bool check_one(const Subject *subject, const World *world)
{
	g_autoptr(GString) text = g_string_new(NULL);
	g_autofree bool *holds = g_new0(bool, world->events->len);
	write_filter(world, pick(world, 5), 0, text, holds);
	g_autoptr(TwExpression) expression = parse_or_fail(subject, text->str);
	g_autoptr(TwEvaluator) evaluator = sample_evaluator(expression);
	guint matches = 0;
	for (guint i = 0; i < subject->events->len; i++) {
		const TwEvent *event = g_ptr_array_index(subject->events, i);
		const TwVerdict verdict = tw_evaluator_verdict(evaluator, tw_event_type(event));
		if (tw_evaluator_matches(evaluator, event) != holds[i] ||
		    verdict == (holds[i] ? TW_VERDICT_NEVER : TW_VERDICT_ALWAYS))
			cr_assert_fail("%s: event %u (%s) should give %d", text->str, i, tw_event_type(event)->name,
			               holds[i]);
		matches += holds[i];
	}
	return matches > 0 && matches < subject->events->len;
}

static void check_many(const Subject *subject, guint32 seed, int count)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(seed);
	g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(Flat));
	g_autoptr(GPtrArray) facts = g_ptr_array_new_with_free_func(free_fact);
	World world = { random, events, facts };
	for (guint i = 0; i < subject->events->len; i++)
		add_event(&world, g_ptr_array_index(subject->events, i));
	int telling = 0;
	for (int i = 0; i < count; i++)
		telling += check_one(subject, &world);
	cr_assert_gt(telling, count / 2, "only %d of %d filters told events apart", telling, count);
	for (guint i = 0; i < events->len; i++) {
		g_hash_table_unref(g_array_index(events, Flat, i).facts);
		g_string_free(g_array_index(events, Flat, i).shown, TRUE);
	}
}

Test(random, filters_on_the_sample_agree_with_a_naive_evaluator)
{
	g_auto(Subject) subject = open_sample();
	check_many(&subject, 1, 5000);
}

Test(random, filters_on_the_demo_agree_with_a_naive_evaluator)
{
	g_auto(Subject) subject = subject_open(test_demo(), 97);
	check_many(&subject, 2, 1000);
}
