/* From TSDL text to tokens, one at a time. Tokens point into the text. */
#pragma once

#include <string.h>

#include "ctf/metadata/builder.h"

typedef enum {
	TSDL_END, /* Of the text; or there has been a fault. */
	TSDL_WORD,
	TSDL_NUMBER,
	TSDL_QUOTED,    /* A string literal. */
	TSDL_CHARACTER, /* A literal in single quotes. */
	TSDL_SYMBOL,
} TsdlTokenKind;

typedef struct {
	TsdlTokenKind kind;
	TwBytes text; /* Without quotes, and still with escapes. */
	uint64_t number;
	CtfLine line;
} TsdlToken;

typedef struct {
	CtfBuilder *builder;
	const char *next;
	const char *end;
	CtfLine line;
	bool met_garbage; /* A byte that no TSDL has: the text is damaged, not mistyped. */
} TsdlLexer;

TsdlToken tsdl_next_token(TsdlLexer *lexer);
/* Appends what a literal stands for. */
void tsdl_append_unescaped(GString *string, TwBytes literal);

/* Whether the token is that word or symbol. */
static inline bool tsdl_token_is(const TsdlToken *token, const char *text)
{
	return token->text.length == strlen(text) && memcmp(token->text.data, text, strlen(text)) == 0 &&
	       (token->kind == TSDL_WORD || token->kind == TSDL_SYMBOL);
}
