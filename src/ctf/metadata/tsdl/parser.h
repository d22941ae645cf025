/*
 * The parts of the recursive-descent parser. After a fault the text seems to end, so every loop stops;
 * functions that return a pointer may then return NULL.
 */
#pragma once

#include "ctf/metadata/tsdl/lexer.h"
#include "ctf/metadata/tsdl/syntax.h"

#define TSDL_DRAFT_SYNTAX "the syntax of a draft from before CTF 1.8, and is not supported"

/* Each has names of its own. */
typedef enum {
	TSDL_ALIAS_NAMES,
	TSDL_STRUCT_NAMES,
	TSDL_VARIANT_NAMES,
	TSDL_ENUM_NAMES,
} TsdlNameKind;
#define TSDL_NAME_KIND_COUNT 4

/* The text between a pair of braces, or all of it. */
typedef struct TsdlScope TsdlScope;
struct TsdlScope {
	TsdlScope *outer;
	CtfNameSpace type_names[TSDL_NAME_KIND_COUNT]; /* 0 until one is declared. */
	TsdlType *compound;                            /* The structure or variant being declared, or NULL. */
	TsdlMember *last_member;
	uint32_t unit_bits_used; /* By the bit-fields just before. */
};

typedef enum {
	TSDL_VALUE_NUMBER,
	TSDL_VALUE_STRING,
	TSDL_VALUE_NAME, /* Words joined by dots. */
} TsdlValueKind;

typedef struct {
	TsdlValueKind kind;
	bool is_negative;
	uint64_t magnitude;
	const char *text; /* Of a string or name, until the next value is read; otherwise "". */
	CtfLine line;
} TsdlValue;

typedef struct {
	const char *key; /* Until the next attribute is read. */
	TsdlValue value;
} TsdlAttribute;

typedef struct {
	const char *name;
	size_t label; /* Enumerators of one name make one label. */
	TwValueRange range;
	bool is_empty; /* The integer cannot hold any value of the range. */
} TsdlEnumerator;

typedef struct {
	TsdlDocument *document;
	CtfBuilder *builder;
	TsdlLexer lexer;
	TsdlToken token; /* The next one to use. */
	TsdlScope *scope;
	unsigned depth;
	size_t declarations;
	bool declares_old_version;
	/* Reused, so that reading a token allocates nothing. */
	GString *key;
	GString *value;
	GString *type_name;
	GArray *enumerators; /* Of TsdlEnumerator. */
} TsdlParser;

/* parser.c: tokens and names. */
void tsdl_advance(TsdlParser *parser);
/* Fails with "expected WANTED but found ...". */
void tsdl_fail_expecting(TsdlParser *parser, const char *wanted);
void tsdl_fail_expecting_symbol(TsdlParser *parser, const char *symbol);
/* Counts towards CTF_MAX_DECLARATIONS. */
void tsdl_count_declaration(TsdlParser *parser);
TsdlType *tsdl_new_type(TsdlParser *parser, TsdlTypeKind kind);
/* A copy that lives as long as the model. */
const char *tsdl_keep(const TsdlParser *parser, const char *text);
/* Reads a word if one is next; otherwise NULL. */
const char *tsdl_accept_name(TsdlParser *parser);
/* `int`, `unsigned` and the like. */
bool tsdl_is_c_type_word(TwBytes word);
bool tsdl_is_keyword(TwBytes word);
/* `name` must outlive the parser. */
void tsdl_define_type(TsdlParser *parser, TsdlNameKind kind, const char *name, TsdlType *type, CtfLine line);
TsdlType *tsdl_find_type(const TsdlParser *parser, TsdlNameKind kind, const char *name);
/* Fails if there is none. */
TsdlType *tsdl_require_type(TsdlParser *parser, TsdlNameKind kind, const char *name, CtfLine line);

static inline bool tsdl_at(const TsdlParser *parser, const char *text)
{
	return tsdl_token_is(&parser->token, text);
}

static inline bool tsdl_accept(TsdlParser *parser, const char *text)
{
	if (!tsdl_at(parser, text))
		return false;
	tsdl_advance(parser);
	return true;
}

static inline void tsdl_expect(TsdlParser *parser, const char *symbol)
{
	if (!tsdl_accept(parser, symbol))
		tsdl_fail_expecting_symbol(parser, symbol);
}

/* attributes.c: `key = value;` */
/* Skips empty statements. False at the closing brace, which it leaves, or after a fault. */
bool tsdl_has_statement(TsdlParser *parser);
const char *tsdl_parse_key(TsdlParser *parser);
TsdlValue tsdl_parse_value(TsdlParser *parser);
/* What follows the key. False after a fault. */
bool tsdl_parse_assignment(TsdlParser *parser, TsdlAttribute *attribute);
/* These fail if the value has no evident meaning of their kind. */
uint64_t tsdl_unsigned(TsdlParser *parser, const TsdlAttribute *attribute);
int64_t tsdl_signed(TsdlParser *parser, const TsdlAttribute *attribute);
bool tsdl_boolean(TsdlParser *parser, const TsdlAttribute *attribute);
uint32_t tsdl_alignment(TsdlParser *parser, const TsdlAttribute *attribute);
CtfByteOrder tsdl_byte_order(TsdlParser *parser, const TsdlAttribute *attribute);
/* A string or a name, which lives as long as the model. */
const char *tsdl_text(TsdlParser *parser, const TsdlAttribute *attribute);
/* Whether the value is among `choices`, which are separated by spaces. Case does not matter. */
bool tsdl_is_one_of(TsdlParser *parser, const TsdlAttribute *attribute, const char *choices);
void tsdl_ignore_attribute(TsdlParser *parser, const TsdlAttribute *attribute);

static inline bool tsdl_key_is(const TsdlAttribute *attribute, const char *key)
{
	return strcmp(attribute->key, key) == 0;
}

/* scalars.c, enums.c and structures.c: each starts after its keyword, and after its name if it has one. */
TsdlType *tsdl_parse_integer(TsdlParser *parser);
TsdlType *tsdl_parse_float(TsdlParser *parser);
TsdlType *tsdl_parse_string(TsdlParser *parser);
TsdlType *tsdl_parse_enum(TsdlParser *parser, const char *name);
TsdlType *tsdl_parse_struct(TsdlParser *parser, const char *name);
TsdlType *tsdl_parse_variant(TsdlParser *parser, const char *name);
/* Adds to the structure or variant being declared; a bit-field if `:` is next. `name` may then be NULL. */
void tsdl_parse_member_end(TsdlParser *parser, const char *name, TsdlType *type, CtfLine line);
/* `value` is a name. */
const TsdlPath *tsdl_make_path(TsdlParser *parser, const TsdlValue *value);

/* declarations.c */
/* A type with no declarator. */
TsdlType *tsdl_parse_type(TsdlParser *parser);
/* Whether a typedef, a typealias or a named type is next. */
bool tsdl_at_type_declaration(const TsdlParser *parser);
/* One of those; or, in a structure or variant, members. */
void tsdl_parse_declaration(TsdlParser *parser);

/* blocks.c: reads a trace, stream, event, clock, env or callsite block if one is next. */
bool tsdl_accept_block(TsdlParser *parser);
