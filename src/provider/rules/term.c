/* Keeping terms, and writing out abbreviations. */
#include "provider/rules/term.h"

#include <string.h>

/* Abbreviations of abbreviations could otherwise double at every line. */
#define LONGEST_EXPANSION 8192

static void free_term(gpointer data)
{
	Term *term = data;
	g_ptr_array_unref(term->parts);
	g_free(term->text);
	g_free(term);
}

void terms_init(Terms *terms)
{
	terms->all = g_ptr_array_new_with_free_func(free_term);
	terms->abbreviations = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void terms_clear(Terms *terms)
{
	g_ptr_array_unref(terms->all);
	g_hash_table_unref(terms->abbreviations);
}

Term *terms_add(Terms *terms, TermKind kind, const TwYaml *place)
{
	Term *term = g_new(Term, 1);
	*term = (Term){ .kind = kind, .index = terms->all->len, .place = place, .parts = g_ptr_array_new() };
	g_ptr_array_add(terms->all, term);
	return term;
}

static size_t name_length(const char *text)
{
	size_t length = 0;
	while (g_ascii_isalpha(text[length]) || text[length] == '_' ||
	       (length > 0 && g_ascii_isdigit(text[length])))
		length++;
	return length;
}

char *terms_expand(const Terms *terms, const TwYaml *place, const char *text, GError **error)
{
	g_autoptr(GString) expanded = g_string_new(NULL);
	for (const char *at = text; *at && expanded->len <= LONGEST_EXPANSION; at++) {
		const size_t length = *at == '$' ? name_length(at + 1) : 0;
		if (length == 0) {
			g_string_append_c(expanded, *at);
			at += at[0] == '$' && at[1] == '$';
			continue;
		}
		g_autofree char *name = g_strndup(at + 1, length);
		const char *meaning = g_hash_table_lookup(terms->abbreviations, name);
		if (!meaning) {
			g_autofree gpointer *names = g_hash_table_get_keys_as_array(terms->abbreviations, NULL);
			if (names[0])
				tw_yaml_fail_unknown(place, "abbreviation", name, (const char *const *)names, error);
			else
				tw_yaml_fail(place, error, "'$%s' is not under 'define'; for a dollar sign write $$", name);
			return NULL;
		}
		g_string_append(expanded, meaning);
		at += length;
	}
	if (expanded->len > LONGEST_EXPANSION) {
		tw_yaml_fail(place, error, "this comes to more than %d bytes", LONGEST_EXPANSION);
		return NULL;
	}
	return g_string_free(g_steal_pointer(&expanded), false);
}

bool terms_define(Terms *terms, const TwYaml *line, GError **error)
{
	const char *name = tw_yaml_key(line);
	const char *text = NULL;
	if (!*name || name[name_length(name)] != '\0')
		return tw_yaml_fail(line, error, "'%s' cannot be an abbreviation; use letters, digits and _", name);
	if (tw_yaml_kind(line) == TW_YAML_MAP)
		return tw_yaml_fail(line, error, "put the text of '%s' in quotes", name);
	char *meaning = tw_yaml_read_string(line, &text, error) ? terms_expand(terms, line, text, error) : NULL;
	if (meaning)
		g_hash_table_insert(terms->abbreviations, g_strdup(name), meaning);
	return meaning != NULL;
}
