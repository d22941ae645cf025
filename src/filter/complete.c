/* Completion looks back over the tokens before the cursor, as unfinished text has no tree. */
#include "filter/complete.h"

#include "filter/binding.h"
#include "filter/builtin.h"
#include "filter/parser.h"

typedef struct {
	const TwVocabulary *vocabulary;
	const char *text; /* Up to the cursor. */
	GArray *tokens;   /* Those before the word. */
	const char *word; /* What has been typed of it. */
	GPtrArray *words;
} Completer;

static ExprToken token_at(const Completer *completer, size_t index)
{
	return g_array_index(completer->tokens, ExprToken, index);
}

/* The kind of the token before the one at `index`. */
static ExprTokenKind kind_before(const Completer *completer, size_t index)
{
	return index > 0 ? token_at(completer, index - 1).kind : EXPR_TOKEN_END;
}

static bool begins_with(const char *word, const char *typed)
{
	return g_ascii_strncasecmp(word, typed, strlen(typed)) == 0;
}

static void offer(Completer *completer, const char *word)
{
	if (begins_with(word, completer->word))
		g_ptr_array_add(completer->words, g_strdup(word));
}

static void offer_each(Completer *completer, const char *const *words)
{
	for (; *words; words++)
		offer(completer, *words);
}

/* Whichever quote the user has typed, or none. */
static void offer_string(Completer *completer, const char *string)
{
	g_autoptr(GString) quoted = g_string_new(NULL);
	expr_quote(quoted, tw_bytes_of(string), true);
	const bool has_quote = completer->word[0] == '"' || completer->word[0] == '\'';
	if (begins_with(quoted->str + 1, completer->word + has_quote))
		g_ptr_array_add(completer->words, g_strdup(quoted->str));
}

/* The path or built-in whose last token is before the one at `end`; NULL if there is none. */
static ExprNode *operand_before(const Completer *completer, size_t end)
{
	size_t first = end;
	for (;; first--) {
		while (first >= 3 && kind_before(completer, first) == EXPR_TOKEN_CLOSE_INDEX)
			first -= 3;
		if (first == 0)
			return NULL;
		if (kind_before(completer, --first) != EXPR_TOKEN_DOT)
			break;
	}
	const TwTextPart part =
		expr_parts_join(token_at(completer, first).part, token_at(completer, end - 1).part);
	g_autofree char *text = expr_part_copy(completer->text, part);
	ExprFault fault = { 0 };
	ExprNode *node = expr_parse_value(text, NULL, &fault);
	g_free(fault.message);
	if (node && node->kind == EXPR_FIELD)
		node->path = expr_path_of(node->steps, completer->vocabulary);
	return node;
}

static void offer_operands(Completer *completer)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	expr_path_add_names(expr_path_unscoped(NULL, 0), completer->vocabulary, names);
	for (guint i = 0; i < names->len; i++)
		if (expr_name_stands_alone(g_ptr_array_index(names, i)))
			offer(completer, g_ptr_array_index(names, i));
	for (TwBuiltin builtin = 0; builtin < TW_BUILTIN_STATE; builtin++)
		offer(completer, expr_builtin_names[builtin]);
	offer_each(completer,
	           (const char *const[]){ "state(\"", "payload.", "context.", "packet.", "header.", NULL });
}

/* Each includes the dot, as a name that needs brackets replaces it. */
static void offer_members(Completer *completer, size_t dot)
{
	g_autoptr(ExprNode) parent = operand_before(completer, dot);
	if (!parent || parent->kind != EXPR_FIELD)
		return;
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	expr_path_add_names(parent->path, completer->vocabulary, names);
	const ExprScope *scope = expr_scope_named(g_array_index(parent->steps, ExprStep, 0).name);
	if (scope && parent->steps->len == 1)
		expr_path_add_names((ExprPath){ .scopes = scope->scopes }, completer->vocabulary, names);
	for (guint i = 0; i < names->len; i++) {
		if (!begins_with(g_ptr_array_index(names, i), completer->word))
			continue;
		GString *member = g_string_new(NULL);
		expr_append_member(member, g_ptr_array_index(names, i));
		g_ptr_array_add(completer->words, g_string_free(member, FALSE));
	}
}

/* What the operand before the token at `relation` may be compared with. */
static void offer_candidates(Completer *completer, size_t relation)
{
	const TwVocabulary *vocabulary = completer->vocabulary;
	g_autoptr(ExprNode) subject = operand_before(completer, relation);
	if (!subject)
		return;
	for (size_t i = 0; i < vocabulary->type_count; i++) {
		if (expr_is_builtin(subject, TW_BUILTIN_NAME))
			offer_string(completer, vocabulary->types[i]->name);
		else if (expr_is_builtin(subject, TW_BUILTIN_TRACE))
			offer_string(completer, tw_trace_name(vocabulary->types[i]->trace));
	}
	g_autoptr(GPtrArray) labels = expr_node_labels(subject, vocabulary);
	for (guint i = 0; i < labels->len; i++)
		offer_string(completer, g_ptr_array_index(labels, i));
	if (expr_is_builtin(subject, TW_BUILTIN_TIME))
		offer_each(completer, (const char *const[]){ "start", "end", NULL });
	if (completer->words->len == 0 && completer->word[0] != '\0') {
		offer_operands(completer);
		offer_each(completer, (const char *const[]){ "true", "false", NULL });
	}
}

/* If the word is an item of a list, gives the index of its `in` or `not in`. */
static bool find_list(const Completer *completer, size_t *keyword)
{
	size_t index = completer->tokens->len;
	if (kind_before(completer, index) != EXPR_TOKEN_COMMA && kind_before(completer, index) != EXPR_TOKEN_OPEN)
		return false;
	while (index > 0 && kind_before(completer, index) != EXPR_TOKEN_OPEN)
		index--;
	if (index == 0 || kind_before(completer, index - 1) != EXPR_TOKEN_IN)
		return false;
	*keyword = index - 2 - (kind_before(completer, index - 2) == EXPR_TOKEN_NOT);
	return true;
}

static bool ends_operand(ExprTokenKind kind)
{
	return kind == EXPR_TOKEN_WORD || kind == EXPR_TOKEN_NUMBER || kind == EXPR_TOKEN_STRING ||
	       kind == EXPR_TOKEN_CLOSE || kind == EXPR_TOKEN_CLOSE_INDEX;
}

static void offer_conditions(Completer *completer)
{
	offer_operands(completer);
	offer(completer, "not");
	/* An event's name is a search: as it stands if it is all there is, and in quotes anywhere. */
	const bool has_quote = completer->word[0] == '"' || completer->word[0] == '\'';
	const bool is_alone = completer->tokens->len == 0 && completer->word[0] != '\0';
	for (size_t i = 0; i < completer->vocabulary->type_count; i++) {
		const char *name = completer->vocabulary->types[i]->name;
		if (has_quote)
			offer_string(completer, name);
		else if (is_alone && name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_:.-")] == '\0')
			offer(completer, name);
	}
}

static void offer_all(Completer *completer)
{
	const size_t count = completer->tokens->len;
	const ExprTokenKind previous = kind_before(completer, count);
	size_t keyword = 0;
	if (previous == EXPR_TOKEN_DOT)
		offer_members(completer, count - 1);
	else if (previous == EXPR_TOKEN_RELATION)
		offer_candidates(completer, count - 1);
	else if (find_list(completer, &keyword))
		offer_candidates(completer, keyword);
	else if (ends_operand(previous))
		offer_each(completer, (const char *const[]){ "and", "or", "in", "not in", NULL });
	else if (previous == EXPR_TOKEN_NOT && ends_operand(kind_before(completer, count - 1)))
		offer(completer, "in");
	else if (previous == EXPR_TOKEN_MASK)
		offer_operands(completer);
	else if (previous == EXPR_TOKEN_END || previous == EXPR_TOKEN_AND || previous == EXPR_TOKEN_OR ||
	         previous == EXPR_TOKEN_NOT ||
	         (previous == EXPR_TOKEN_OPEN && kind_before(completer, count - 1) != EXPR_TOKEN_WORD))
		offer_conditions(completer);
}

/* Collects the tokens before the word at the cursor, and returns where that word begins. */
static size_t split(const char *text, GArray *tokens)
{
	ExprToken token = expr_token_at(text, 0);
	for (; token.kind != EXPR_TOKEN_END; token = expr_token_after(text, token)) {
		/* An event's name that still lacks its quotes, such as shop:req, is one word. */
		const char *rest = text + token.part.offset;
		const bool is_word = expr_token_is_name(text, token) || token.kind == EXPR_TOKEN_NUMBER;
		const bool is_last = rest[token.part.length] == '\0' ||
		                     (rest[token.part.length] == ':' && !strpbrk(rest, " \t()&|,\"'"));
		if ((is_word && is_last) || token.kind == EXPR_TOKEN_UNCLOSED_STRING)
			break;
		g_array_append_val(tokens, token);
	}
	return token.part.offset;
}

static gint compare_words(gconstpointer a, gconstpointer b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

char **tw_expression_complete(const char *text, size_t cursor, const TwVocabulary *vocabulary, size_t *start)
{
	g_autofree char *before = g_strndup(text, strnlen(text, cursor));
	g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(ExprToken));
	g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
	*start = split(before, tokens);
	Completer completer = { vocabulary, before, tokens, before + *start, words };
	offer_all(&completer);
	if (kind_before(&completer, tokens->len) == EXPR_TOKEN_DOT)
		*start = token_at(&completer, tokens->len - 1).part.offset;

	g_ptr_array_sort(words, compare_words);
	g_autoptr(GStrvBuilder) distinct = g_strv_builder_new();
	for (guint i = 0; i < words->len; i++)
		if (i == 0 || !g_str_equal(g_ptr_array_index(words, i), g_ptr_array_index(words, i - 1)))
			g_strv_builder_add(distinct, g_ptr_array_index(words, i));
	return g_strv_builder_end(distinct);
}
