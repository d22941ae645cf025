/* `enum NAME : TYPE { LABEL = LOW ... HIGH, ... }`. */
#include "ctf/metadata/tsdl/parser.h"

static TsdlType *parse_container(TsdlParser *parser)
{
	const CtfLine line = parser->token.line;
	TsdlType *container =
		tsdl_accept(parser, ":") ? tsdl_parse_type(parser) : tsdl_find_type(parser, TSDL_ALIAS_NAMES, "int");
	if (!container)
		ctf_fail(parser->builder, line,
		         "the enum has no ': TYPE', and its default type 'int' is not defined");
	else if (container->kind != TSDL_INTEGER)
		ctf_fail(parser->builder, line, "the type of an enum must be an integer");
	return ctf_failed(parser->builder) ? NULL : container;
}

static const char *parse_label(TsdlParser *parser)
{
	if (parser->token.kind == TSDL_QUOTED)
		return tsdl_keep(parser, tsdl_parse_value(parser).text);
	const char *name = tsdl_accept_name(parser);
	if (!name)
		tsdl_fail_expecting(parser, "a label");
	return name ? name : "";
}

static __int128 parse_bound(TsdlParser *parser)
{
	const TsdlValue value = tsdl_parse_value(parser);
	if (value.kind != TSDL_VALUE_NUMBER)
		ctf_fail(parser->builder, value.line, "the value of a label must be a number, not '%.40s'",
		         value.text);
	return value.is_negative ? -(__int128)value.magnitude : (__int128)value.magnitude;
}

/* Labels are counted in order of first declaration. */
static size_t label_index(TsdlParser *parser, TsdlType *type, const char *name)
{
	TsdlLabel *label = CTF_ARENA_NEW(parser->document->arena, TsdlLabel, 1);
	*label = (TsdlLabel){ .key = ctf_name(type->space, name), .index = type->label_count };
	CtfName *earlier = ctf_names_add(&parser->builder->names, &label->key);
	return earlier ? CTF_NAME_OWNER(earlier, TsdlLabel, key)->index : type->label_count++;
}

/* Returns the value of a label that follows without one. */
static __int128 parse_enumerator(TsdlParser *parser, TsdlType *type, __int128 low)
{
	tsdl_count_declaration(parser);
	const CtfLine line = parser->token.line;
	const char *name = parse_label(parser);
	__int128 high = low;
	if (tsdl_accept(parser, "=")) {
		low = parse_bound(parser);
		high = tsdl_accept(parser, "...") ? parse_bound(parser) : low;
	}
	const __int128 value_count = (__int128)1 << MIN(type->bits, 64);
	const __int128 least = type->is_signed ? -value_count / 2 : 0;
	const __int128 most = least + value_count - 1;
	if (low > high)
		ctf_violation(parser->builder, line, "the range of label '%.200s' ends before it starts", name);
	else if (low < least || high > most)
		ctf_violation(parser->builder, line, "the value of label '%.200s' does not fit in %s %u-bit integer",
		              name, type->is_signed ? "a signed" : "an unsigned", type->bits);

	const TsdlEnumerator enumerator = {
		.name = name,
		.label = label_index(parser, type, name),
		.range = { (uint64_t)MAX(low, least), (uint64_t)MIN(high, most) },
		.is_empty = MAX(low, least) > MIN(high, most),
	};
	g_array_append_val(parser->enumerators, enumerator);
	return high + 1;
}

/* Gathers the ranges of each label, which may be spread over several enumerators. */
static const TwLabel *make_labels(const TsdlParser *parser, size_t label_count)
{
	const GArray *enumerators = parser->enumerators;
	CtfArena *arena = parser->builder->metadata->arena;
	TwLabel *labels = CTF_ARENA_NEW(arena, TwLabel, label_count);
	TwValueRange *ranges = CTF_ARENA_NEW(arena, TwValueRange, enumerators->len);
	for (guint i = 0; i < enumerators->len; i++)
		labels[g_array_index(enumerators, TsdlEnumerator, i).label].range_count++;
	for (size_t i = 0, start = 0; i < label_count; i++) {
		labels[i].ranges = ranges + start;
		start += labels[i].range_count;
		labels[i].range_count = 0;
	}
	for (guint i = 0; i < enumerators->len; i++) {
		const TsdlEnumerator *enumerator = &g_array_index(enumerators, TsdlEnumerator, i);
		TwLabel *label = &labels[enumerator->label];
		label->name = enumerator->name;
		if (!enumerator->is_empty)
			ranges[(size_t)(label->ranges - ranges) + label->range_count++] = enumerator->range;
	}
	return labels;
}

static void parse_enumerators(TsdlParser *parser, TsdlType *type)
{
	g_array_set_size(parser->enumerators, 0);
	tsdl_expect(parser, "{");
	for (__int128 next = 0; !tsdl_at(parser, "}");) {
		next = parse_enumerator(parser, type, next);
		if (!tsdl_accept(parser, ","))
			break;
	}
	if (!tsdl_accept(parser, "}"))
		tsdl_fail_expecting(parser, "',' or '}'");
	if (type->label_count == 0)
		ctf_violation(parser->builder, type->line, "the enum has no labels");
	type->labels = make_labels(parser, type->label_count);
}

TsdlType *tsdl_parse_enum(TsdlParser *parser, const char *name)
{
	const CtfLine line = parser->token.line;
	if (tsdl_at(parser, "<"))
		ctf_refuse(parser->builder, line, "'enum <TYPE>' is " TSDL_DRAFT_SYNTAX);
	if (name && !tsdl_at(parser, ":") && !tsdl_at(parser, "{"))
		return tsdl_require_type(parser, TSDL_ENUM_NAMES, name, line);
	const TsdlType *container = parse_container(parser);
	if (!container)
		return NULL;
	TsdlType *type = tsdl_new_type(parser, TSDL_INTEGER);
	*type = *container;
	type->line = line;
	type->space = ctf_names_new_space(&parser->builder->names);
	type->is_enum = true;
	type->is_character = false;
	type->label_count = 0;
	parse_enumerators(parser, type);
	if (name)
		tsdl_define_type(parser, TSDL_ENUM_NAMES, name, type, line);
	return type;
}
