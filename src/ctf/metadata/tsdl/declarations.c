/* Declarations as in C: a type, then declarators such as `*name[4]`. Also typedef and typealias. */
#include "base/bytes.h"
#include "ctf/metadata/tsdl/parser.h"

enum {
	MOST_WORDS = 8
};

/* The type at the start of a declaration. A name is looked up later, as a declarator can add `*` to it. */
typedef struct {
	TsdlType *type; /* NULL if `words` name it. */
	TwBytes words[MOST_WORDS];
	size_t word_count;
	CtfLine line;
} Specifier;

typedef struct {
	const char *name; /* Or NULL. */
	size_t pointers;
	size_t parentheses; /* Still open. */
	CtfLine line;
} Declarator;

static void parse_words(TsdlParser *parser, Specifier *specifier)
{
	while (parser->token.kind == TSDL_WORD && specifier->word_count < MOST_WORDS &&
	       !tsdl_at(parser, "typedef")) {
		specifier->words[specifier->word_count++] = parser->token.text;
		tsdl_advance(parser);
	}
	if (specifier->word_count == 0)
		tsdl_fail_expecting(parser, "a type");
}

static bool is_at_compound(const TsdlParser *parser)
{
	return tsdl_at(parser, "struct") || tsdl_at(parser, "variant") || tsdl_at(parser, "enum");
}

static void parse_compound(TsdlParser *parser, Specifier *specifier)
{
	const TsdlToken keyword = parser->token;
	tsdl_advance(parser);
	const TwBytes word = parser->token.text;
	const char *name = tsdl_accept_name(parser);
	if (name && tsdl_at(parser, "*")) {
		/* `struct page *` is an alias, and needs no struct. */
		specifier->words[specifier->word_count++] = keyword.text;
		specifier->words[specifier->word_count++] = word;
	} else if (tsdl_token_is(&keyword, "struct")) {
		specifier->type = tsdl_parse_struct(parser, name);
	} else if (tsdl_token_is(&keyword, "variant")) {
		specifier->type = tsdl_parse_variant(parser, name);
	} else {
		specifier->type = tsdl_parse_enum(parser, name);
	}
}

static bool parse_specifier(TsdlParser *parser, Specifier *specifier)
{
	*specifier = (Specifier){ .line = parser->token.line };
	if (tsdl_at(parser, "const")) {
		specifier->words[specifier->word_count++] = parser->token.text;
		tsdl_advance(parser);
	}
	if (++parser->depth > CTF_MAX_DEPTH)
		ctf_refuse(parser->builder, specifier->line, "types are nested more than %d deep", CTF_MAX_DEPTH);
	else if (tsdl_accept(parser, "integer"))
		specifier->type = tsdl_parse_integer(parser);
	else if (tsdl_accept(parser, "floating_point"))
		specifier->type = tsdl_parse_float(parser);
	else if (tsdl_accept(parser, "string"))
		specifier->type = tsdl_parse_string(parser);
	else if (is_at_compound(parser))
		parse_compound(parser, specifier);
	else
		parse_words(parser, specifier);
	parser->depth--;
	if (specifier->type) {
		specifier->word_count = 0;
		tsdl_accept(parser, "const");
	}
	return !ctf_failed(parser->builder);
}

/* The words and stars, one space apart. It lasts until the next call. */
static const char *spell(TsdlParser *parser, const Specifier *specifier, size_t pointers, bool with_const)
{
	GString *name = g_string_truncate(parser->type_name, 0);
	for (size_t i = 0; i < specifier->word_count; i++) {
		const TsdlToken word = { .kind = TSDL_WORD, .text = specifier->words[i] };
		if (!with_const && tsdl_token_is(&word, "const"))
			continue;
		if (name->len > 0)
			g_string_append_c(name, ' ');
		g_string_append_len(name, word.text.data, (gssize)word.text.length);
	}
	for (size_t i = 0; i < pointers && name->len <= CTF_MAX_NAME_BYTES; i++)
		g_string_append(name, " *");
	if (name->len > CTF_MAX_NAME_BYTES)
		ctf_refuse(parser->builder, specifier->line, "a name is longer than %d bytes", CTF_MAX_NAME_BYTES);
	return name->str;
}

/* In `u8 a u8 b;`, all but the last word would be taken for the name of a type. */
static void check_for_run_on(TsdlParser *parser, const Specifier *specifier)
{
	const Specifier first = { .words = { specifier->words[0] }, .word_count = 1 };
	const TwBytes second = specifier->words[1];
	if (specifier->word_count > 1 && !tsdl_is_c_type_word(second) &&
	    tsdl_find_type(parser, TSDL_ALIAS_NAMES, spell(parser, &first, 0, true)))
		ctf_fail(parser->builder, specifier->line, "expected ';' after '%.*s'", (int)second.length,
		         second.data);
}

static TsdlType *resolve(TsdlParser *parser, const Specifier *specifier, size_t pointers)
{
	if (specifier->type && pointers > 0)
		ctf_fail(parser->builder, specifier->line, "a pointer type must be given a layout with typealias");
	if (specifier->type)
		return specifier->type;
	TsdlType *type = tsdl_find_type(parser, TSDL_ALIAS_NAMES, spell(parser, specifier, pointers, true));
	if (type)
		return type;
	check_for_run_on(parser, specifier);
	return tsdl_require_type(parser, TSDL_ALIAS_NAMES, spell(parser, specifier, pointers, false),
	                         specifier->line);
}

/* What comes before a declarator's name. */
static Declarator parse_prefix(TsdlParser *parser)
{
	Declarator declarator = { .line = parser->token.line };
	for (;;) {
		if (tsdl_accept(parser, "*"))
			declarator.pointers++;
		else if (tsdl_accept(parser, "("))
			declarator.parentheses++;
		else if (declarator.pointers == 0 || !tsdl_accept(parser, "const"))
			return declarator;
	}
}

static TsdlType *parse_dimension(TsdlParser *parser)
{
	TsdlType *array = tsdl_new_type(parser, TSDL_ARRAY);
	const TsdlAttribute length = { "length", tsdl_parse_value(parser) };
	if (length.value.kind != TSDL_VALUE_NAME) {
		array->length = tsdl_unsigned(parser, &length);
	} else {
		array->path = tsdl_make_path(parser, &length.value);
		if (array->path->holder == 0 && tsdl_find_type(parser, TSDL_ALIAS_NAMES, length.value.text))
			ctf_refuse(parser->builder, array->line,
			           "a type, '%s', as the length instead of a field is " TSDL_DRAFT_SYNTAX,
			           length.value.text);
	}
	tsdl_expect(parser, "]");
	return array;
}

/* What comes after a declarator's name. `a[2][3]` is 2 arrays of 3, with or without parentheses. */
static TsdlType *parse_suffix(TsdlParser *parser, Declarator *declarator, TsdlType *element)
{
	TsdlType *outermost = element;
	TsdlType **innermost = &outermost;
	while (!ctf_failed(parser->builder)) {
		if (tsdl_accept(parser, "[")) {
			TsdlType *array = parse_dimension(parser);
			array->inner = element;
			*innermost = array;
			innermost = &array->inner;
		} else if (declarator->parentheses > 0) {
			tsdl_expect(parser, ")");
			declarator->parentheses--;
		} else {
			return outermost;
		}
	}
	return NULL;
}

TsdlType *tsdl_parse_type(TsdlParser *parser)
{
	Specifier specifier;
	if (!parse_specifier(parser, &specifier))
		return NULL;
	Declarator declarator = parse_prefix(parser);
	return parse_suffix(parser, &declarator, resolve(parser, &specifier, declarator.pointers));
}

static void parse_typealias(TsdlParser *parser)
{
	TsdlType *type = tsdl_parse_type(parser);
	if (tsdl_at(parser, ":"))
		ctf_refuse(parser->builder, parser->token.line, "':' for ':=' in a typealias is " TSDL_DRAFT_SYNTAX);
	tsdl_expect(parser, ":=");
	Specifier alias = { .line = parser->token.line };
	parse_words(parser, &alias);
	Declarator declarator = parse_prefix(parser);
	type = parse_suffix(parser, &declarator, type);
	if (!type)
		return;
	const char *name = tsdl_keep(parser, spell(parser, &alias, declarator.pointers, true));
	if (alias.word_count == 1 && tsdl_is_keyword(alias.words[0]) && !tsdl_is_c_type_word(alias.words[0]))
		ctf_violation(parser->builder, alias.line, "the keyword '%s' cannot name a type", name);
	tsdl_define_type(parser, TSDL_ALIAS_NAMES, name, type, alias.line);
}

/* In `unsigned long count`, the words of the type ran on into the name of the first declarator. */
static const char *take_back_name(const TsdlParser *parser, Specifier *specifier)
{
	if (specifier->word_count < 2 || tsdl_at(parser, "*") || tsdl_at(parser, "("))
		return NULL;
	const TwBytes last = specifier->words[specifier->word_count - 1];
	if (tsdl_at(parser, ":") && tsdl_is_c_type_word(last))
		return NULL;
	specifier->word_count--;
	return ctf_arena_text(parser->builder->metadata->arena, last);
}

/* `name` is the declarator's, if that has been read already. */
static void parse_declarator(TsdlParser *parser, const Specifier *specifier, const char *name,
                             bool is_typedef)
{
	Declarator declarator = { .name = name, .line = specifier->line };
	if (!name) {
		declarator = parse_prefix(parser);
		declarator.name = tsdl_accept_name(parser);
	}
	TsdlType *element = resolve(parser, specifier, declarator.pointers);
	if (!declarator.name && (is_typedef || !tsdl_at(parser, ":")))
		tsdl_fail_expecting(parser, "a name");
	TsdlType *type = parse_suffix(parser, &declarator, element);
	if (!type)
		return;
	if (!is_typedef) {
		tsdl_parse_member_end(parser, declarator.name, type, declarator.line);
	} else if (declarator.name) {
		if (tsdl_is_keyword(tw_bytes_of(declarator.name)))
			ctf_violation(parser->builder, declarator.line, "typedef cannot define the keyword '%s'",
			              declarator.name);
		tsdl_define_type(parser, TSDL_ALIAS_NAMES, declarator.name, type, declarator.line);
	}
}

static void parse_declarators(TsdlParser *parser, Specifier *specifier, bool is_typedef)
{
	parse_declarator(parser, specifier, take_back_name(parser, specifier), is_typedef);
	while (tsdl_accept(parser, ","))
		parse_declarator(parser, specifier, NULL, is_typedef);
}

bool tsdl_at_type_declaration(const TsdlParser *parser)
{
	return tsdl_at(parser, "typedef") || tsdl_at(parser, "typealias") || is_at_compound(parser);
}

void tsdl_parse_declaration(TsdlParser *parser)
{
	if (tsdl_accept(parser, "typealias")) {
		parse_typealias(parser);
		tsdl_expect(parser, ";");
		return;
	}
	bool is_typedef = tsdl_accept(parser, "typedef");
	Specifier specifier;
	if (!parse_specifier(parser, &specifier))
		return;
	is_typedef = is_typedef || tsdl_accept(parser, "typedef");
	/* One declaration may define several named types. */
	if (!is_typedef && !parser->scope->compound && is_at_compound(parser))
		return;
	if (is_typedef || (parser->scope->compound && !(specifier.type && tsdl_at(parser, ";"))))
		parse_declarators(parser, &specifier, is_typedef);
	tsdl_expect(parser, ";");
}
