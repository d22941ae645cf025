/* What all parts of the parser use: the next token, and the names of types in their lexical scopes. */
#include "ctf/metadata/tsdl/parser.h"

#include "base/bytes.h"

typedef struct {
	CtfName key;
	TsdlType *type;
} NamedType;

static const char *const name_kinds[TSDL_NAME_KIND_COUNT] = { "type", "struct", "variant", "enum" };

void tsdl_advance(TsdlParser *parser)
{
	parser->token = tsdl_next_token(&parser->lexer);
}

void tsdl_fail_expecting(TsdlParser *parser, const char *wanted)
{
	const TsdlToken *token = &parser->token;
	const char *quote = token->kind == TSDL_QUOTED ? "\"" : "'";
	if (token->kind == TSDL_END)
		ctf_fail(parser->builder, token->line, "expected %s, but the metadata ends", wanted);
	else
		ctf_fail(parser->builder, token->line, "expected %s, but found %s%.*s%s", wanted, quote,
		         (int)MIN(token->text.length, 40), token->text.data, quote);
	tsdl_advance(parser);
}

void tsdl_fail_expecting_symbol(TsdlParser *parser, const char *symbol)
{
	g_autofree char *wanted = g_strdup_printf("'%s'", symbol);
	tsdl_fail_expecting(parser, wanted);
}

void tsdl_count_declaration(TsdlParser *parser)
{
	if (++parser->declarations > CTF_MAX_DECLARATIONS)
		ctf_refuse(parser->builder, parser->token.line, "there are more than %d declarations",
		           CTF_MAX_DECLARATIONS);
}

TsdlType *tsdl_new_type(TsdlParser *parser, TsdlTypeKind kind)
{
	tsdl_count_declaration(parser);
	TsdlType *type = CTF_ARENA_NEW(parser->document->arena, TsdlType, 1);
	type->kind = kind;
	type->line = parser->token.line;
	return type;
}

const char *tsdl_keep(const TsdlParser *parser, const char *text)
{
	return ctf_arena_text(parser->builder->metadata->arena, tw_bytes_of(text));
}

const char *tsdl_accept_name(TsdlParser *parser)
{
	if (parser->token.kind != TSDL_WORD)
		return NULL;
	const char *name = ctf_arena_text(parser->builder->metadata->arena, parser->token.text);
	tsdl_advance(parser);
	return name;
}

static bool is_among(TwBytes word, const char *const *words)
{
	for (; *words; words++)
		if (**words == word.data[0] && strncmp(*words, word.data, word.length) == 0 && !(*words)[word.length])
			return true;
	return false;
}

bool tsdl_is_c_type_word(TwBytes word)
{
	static const char *const words[] = { "char",  "const",    "double",     "float",    "int",
		                                 "long",  "short",    "signed",     "unsigned", "void",
		                                 "_Bool", "_Complex", "_Imaginary", NULL };
	return is_among(word, words);
}

bool tsdl_is_keyword(TwBytes word)
{
	static const char *const words[] = { "align",          "callsite", "clock",   "enum",   "env",    "event",
		                                 "floating_point", "integer",  "stream",  "string", "struct", "trace",
		                                 "typealias",      "typedef",  "variant", NULL };
	return is_among(word, words) || tsdl_is_c_type_word(word);
}

void tsdl_define_type(TsdlParser *parser, TsdlNameKind kind, const char *name, TsdlType *type, CtfLine line)
{
	if (ctf_failed(parser->builder))
		return;
	tsdl_count_declaration(parser);
	CtfNames *names = &parser->builder->names;
	CtfNameSpace *space = &parser->scope->type_names[kind];
	if (*space == 0)
		*space = ctf_names_new_space(names);
	NamedType *named = CTF_ARENA_NEW(parser->document->arena, NamedType, 1);
	*named = (NamedType){ .key = ctf_name(*space, name), .type = type };
	CtfName *earlier = ctf_names_add(names, &named->key);
	if (earlier) {
		ctf_violation(parser->builder, line, "%s '%s' is defined twice in one scope", name_kinds[kind], name);
		CTF_NAME_OWNER(earlier, NamedType, key)->type = type;
	}
	if (!parser->scope->compound)
		g_ptr_array_add(parser->document->named_types, type);
}

TsdlType *tsdl_find_type(const TsdlParser *parser, TsdlNameKind kind, const char *name)
{
	const CtfName key = ctf_name(0, name);
	for (const TsdlScope *scope = parser->scope; scope; scope = scope->outer) {
		const CtfNameSpace space = scope->type_names[kind];
		CtfName *found = space != 0 ? tsdl_find(parser->document, space, key) : NULL;
		if (found)
			return CTF_NAME_OWNER(found, NamedType, key)->type;
	}
	return NULL;
}

TsdlType *tsdl_require_type(TsdlParser *parser, TsdlNameKind kind, const char *name, CtfLine line)
{
	TsdlType *type = tsdl_find_type(parser, kind, name);
	if (!type)
		ctf_fail(parser->builder, line, "unknown %s '%s': it must be defined%s before it is used",
		         name_kinds[kind], name, kind == TSDL_ALIAS_NAMES ? " with typealias or typedef" : "");
	return type;
}
