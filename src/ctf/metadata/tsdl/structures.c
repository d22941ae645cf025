/* Structures and variants: their members, and the paths by which members name each other. */
#include "base/bytes.h"
#include "ctf/metadata/tsdl/parser.h"

/*
 * Writers put an underscore before a name in case it is a keyword, and readers take it off; unless that would
 * give two members one name.
 */
static const char *name_member(const TsdlParser *parser, TsdlMember *member)
{
	if (member->name)
		return member->name;
	const char *written = member->key.text;
	member->name = written;
	if (written[0] != '_')
		return written;
	CtfName *rival = ctf_names_find(&parser->builder->names, ctf_name(member->key.space, written + 1));
	if (!rival || name_member(parser, CTF_NAME_OWNER(rival, TsdlMember, key)) != rival->text)
		member->name = written + 1;
	return member->name;
}

static void add_member(TsdlParser *parser, const char *name, TsdlType *type, CtfLine line)
{
	TsdlScope *scope = parser->scope;
	tsdl_count_declaration(parser);
	TsdlMember *member = CTF_ARENA_NEW(parser->document->arena, TsdlMember, 1);
	*member =
		(TsdlMember){ .key = ctf_name(scope->compound->space, name ? name : ""), .type = type, .line = line };
	if (name && tsdl_is_keyword(tw_bytes_of(name)))
		ctf_violation(parser->builder, line, "'%s' is a keyword; as a field it must be written '_%s'", name,
		              name);
	if (name && ctf_names_add(&parser->builder->names, &member->key))
		ctf_violation(parser->builder, line, "there are two fields named '%s'", name);
	*(scope->last_member ? &scope->last_member->next : &scope->compound->members) = member;
	scope->last_member = member;
	scope->compound->member_count++;
}

/*
 * As in C, bit-fields share a unit of their declared type, and one that does not fit starts the next unit.
 * A unit that is not aligned to its size is taken to be packed, which leaves no gaps.
 */
static TsdlType *make_bit_field(TsdlParser *parser, const TsdlType *unit, uint32_t bits)
{
	uint32_t *used = &parser->scope->unit_bits_used;
	const bool starts_unit = *used == 0 || parser->scope->compound->kind == TSDL_VARIANT ||
	                         (*used + bits > unit->bits && unit->alignment >= unit->bits);
	TsdlType *type = tsdl_new_type(parser, TSDL_INTEGER);
	*type = *unit;
	type->bits = bits;
	type->alignment = starts_unit ? unit->alignment : 1;
	*used = (starts_unit ? bits : *used + bits) % unit->bits;
	return type;
}

static void parse_bit_field(TsdlParser *parser, const char *name, const TsdlType *unit, CtfLine line)
{
	const uint64_t bits = tsdl_unsigned(parser, &(TsdlAttribute){ "size", tsdl_parse_value(parser) });
	if (unit->kind != TSDL_INTEGER)
		ctf_fail(parser->builder, line, "only an integer can be a bit-field");
	else if (bits > unit->bits || (bits == 0 && name))
		ctf_fail(parser->builder, line, "a bit-field of this type must have from 1 to %u bits", unit->bits);
	else if (bits == 0)
		parser->scope->unit_bits_used = 0;
	else
		add_member(parser, name, make_bit_field(parser, unit, (uint32_t)bits), line);
}

void tsdl_parse_member_end(TsdlParser *parser, const char *name, TsdlType *type, CtfLine line)
{
	if (tsdl_accept(parser, ":")) {
		parse_bit_field(parser, name, type, line);
	} else {
		parser->scope->unit_bits_used = 0;
		add_member(parser, name, type, line);
	}
}

static TsdlType *parse_body(TsdlParser *parser, TsdlTypeKind kind)
{
	TsdlType *type = tsdl_new_type(parser, kind);
	type->space = ctf_names_new_space(&parser->builder->names);
	type->alignment = 1;
	TsdlScope scope = { .outer = parser->scope, .compound = type };
	parser->scope = &scope;
	tsdl_expect(parser, "{");
	while (tsdl_has_statement(parser))
		tsdl_parse_declaration(parser);
	tsdl_advance(parser);
	parser->scope = scope.outer;
	for (TsdlMember *member = type->members; member; member = member->next)
		name_member(parser, member);
	return type;
}

/* Otherwise `align` is being used as the name of a field. */
static bool is_at_alignment(const TsdlParser *parser)
{
	if (!tsdl_at(parser, "align"))
		return false;
	TsdlLexer ahead = parser->lexer;
	const TsdlToken next = tsdl_next_token(&ahead);
	return tsdl_token_is(&next, "(");
}

TsdlType *tsdl_parse_struct(TsdlParser *parser, const char *name)
{
	const CtfLine line = parser->token.line;
	const bool is_definition = !name || tsdl_at(parser, "{");
	TsdlType *type = is_definition ? parse_body(parser, TSDL_STRUCT)
	                               : tsdl_require_type(parser, TSDL_STRUCT_NAMES, name, line);
	if (type && is_at_alignment(parser)) {
		if (!is_definition) {
			TsdlType *named = type;
			type = tsdl_new_type(parser, TSDL_STRUCT);
			*type = *named;
			type->inner = named;
		}
		tsdl_advance(parser);
		const uint32_t alignment =
			tsdl_alignment(parser, &(TsdlAttribute){ "align", tsdl_parse_value(parser) });
		type->alignment = MAX(type->alignment, alignment);
	}
	if (name && is_definition)
		tsdl_define_type(parser, TSDL_STRUCT_NAMES, name, type, line);
	return type;
}

static const TsdlPath *parse_tag(TsdlParser *parser)
{
	if (!tsdl_accept(parser, "<"))
		return NULL;
	if (parser->token.kind != TSDL_WORD) {
		tsdl_fail_expecting(parser, "the name of the variant's tag");
		return NULL;
	}
	const TsdlValue value = tsdl_parse_value(parser);
	const TsdlPath *tag = tsdl_make_path(parser, &value);
	tsdl_expect(parser, ">");
	return tag;
}

TsdlType *tsdl_parse_variant(TsdlParser *parser, const char *name)
{
	const CtfLine line = parser->token.line;
	const TsdlPath *tag = parse_tag(parser);
	if (!name || tsdl_at(parser, "{")) {
		TsdlType *type = parse_body(parser, TSDL_VARIANT);
		type->path = tag;
		if (name)
			tsdl_define_type(parser, TSDL_VARIANT_NAMES, name, type, line);
		return type;
	}
	TsdlType *named = tsdl_require_type(parser, TSDL_VARIANT_NAMES, name, line);
	if (!named || !tag)
		return named;
	TsdlType *tagged = tsdl_new_type(parser, TSDL_VARIANT);
	*tagged = *named;
	tagged->inner = named;
	tagged->path = tag;
	return tagged;
}

/* What follows `prefix` and a dot in `text`; NULL if it does not start so. */
static const char *after_prefix(const char *text, const char *prefix)
{
	const size_t length = strlen(prefix);
	return strncmp(text, prefix, length) == 0 && text[length] == '.' ? text + length + 1 : NULL;
}

/* Returns the rest of the path. */
static const char *read_origin(TsdlPath *path)
{
	const char *rest = after_prefix(path->location.text, "env");
	if (rest) {
		path->origin = TSDL_ENVIRONMENT;
		return rest;
	}
	for (TwScope scope = 0; scope < TW_SCOPE_COUNT; scope++) {
		rest = after_prefix(path->location.text, tsdl_scope_name(scope));
		if (rest) {
			path->origin = TSDL_ABSOLUTE;
			path->scope = scope;
			return rest;
		}
	}
	return path->location.text;
}

/* A path may have the underscore that its field lacks, or lack the one that it has. */
static CtfStep make_step(CtfArena *arena, TwBytes name)
{
	char *underscored = ctf_arena_allocate(arena, name.length + 2);
	underscored[0] = '_';
	const char *written = memcpy(underscored + 1, name.data, name.length);
	return (CtfStep){ ctf_name(0, written), ctf_name(0, written[0] == '_' ? written + 1 : underscored) };
}

static CtfNameSpace find_holder(const TsdlParser *parser, const CtfStep *step)
{
	for (const TsdlScope *scope = parser->scope; scope->compound; scope = scope->outer) {
		const CtfNameSpace space = scope->compound->space;
		if (scope->compound->kind == TSDL_STRUCT && (tsdl_find(parser->document, space, step->key) ||
		                                             tsdl_find(parser->document, space, step->fallback)))
			return space;
	}
	return 0;
}

const TsdlPath *tsdl_make_path(TsdlParser *parser, const TsdlValue *value)
{
	CtfArena *arena = parser->document->arena;
	TsdlPath *path = CTF_ARENA_NEW(arena, TsdlPath, 1);
	path->location.text = ctf_arena_text(arena, tw_bytes_of(value->text));
	path->location.line = value->line;
	const char *rest = read_origin(path);
	size_t count = 1;
	for (const char *at = rest; *at; at++)
		count += *at == '.';
	CtfStep *steps = CTF_ARENA_NEW(arena, CtfStep, count);
	for (size_t i = 0; i < count; i++) {
		const size_t length = strcspn(rest, ".");
		tsdl_count_declaration(parser);
		steps[i] = make_step(arena, (TwBytes){ rest, length });
		rest += length + 1;
	}
	path->location.steps = steps;
	path->location.step_count = count;
	if (path->origin == TSDL_RELATIVE)
		path->holder = find_holder(parser, steps);
	return path;
}
