/* Completions, made from the tables of subcommands and options, as --help is. */
#include "cli/complete.h"

#include "analysis/spans/discover.h"
#include "base/paths.h"
#include "cli/parse.h"
#include "tracewalk/format.h"

typedef struct {
	const char *typed;
	const char *others; /* What the shell adds. */
	GString *lines;
} Offers;

static void offer(Offers *offers, const char *word, const char *description)
{
	/* Some names are those of the user's files, and the shells insert these words as they are. */
	if (g_str_has_prefix(word, offers->typed) &&
	    g_regex_match_simple("\\A[\\w.+-]+\\z", word, G_REGEX_RAW, 0))
		g_string_append_printf(offers->lines, "%s\t%s\n", word, description);
}

static void offer_each(Offers *offers, GStrv words)
{
	for (GStrv word = words; *word; word++)
		offer(offers, *word, "");
	g_strfreev(words);
}

/* An option with few values lists them as its help: "text (default), json or csv", "cpu, or a field". */
static void offer_listed_values(Offers *offers, const char *help)
{
	if (!g_ascii_islower(*help) || !strstr(help, " or "))
		return;
	g_auto(GStrv) items = g_regex_split_simple(",? or |, ", help, 0, 0);
	for (GStrv item = items; *item; item++) {
		(*item)[strcspn(*item, " ")] = '\0';
		if (!g_str_equal(*item, "a"))
			offer(offers, *item, "");
	}
}

static void offer_formats(Offers *offers)
{
	g_autoptr(GPtrArray) formats = tw_formats_list(NULL);
	for (guint i = 0; formats && i < formats->len; i++) {
		const TwFormatInfo *format = g_ptr_array_index(formats, i);
		if (!format->missing)
			offer(offers, format->name, "");
	}
}

static void offer_values(Offers *offers, const GOptionEntry *entry)
{
	const char *kind = entry->arg_description;
	if (g_str_equal(entry->long_name, "keymap") || g_str_equal(entry->long_name, "theme")) {
		g_autofree char *folder = g_strconcat(entry->long_name, "s", NULL);
		offer_each(offers, tw_data_names(folder));
		if (offers->lines->len == 0)
			offers->others = "files";
	} else if (g_str_equal(entry->long_name, "input-format")) {
		offer_formats(offers);
	} else if (g_str_equal(entry->long_name, "spans")) {
		for (size_t i = 0; tw_known_span_name(i); i++)
			offer(offers, tw_known_span_name(i), "");
	} else if (g_str_equal(kind, "FILE") || g_str_equal(kind, "PATH")) {
		offers->others = "files";
	} else if (g_str_equal(kind, "DIR")) {
		offers->others = "folders";
	} else if (g_str_equal(kind, "TIME")) {
		offer(offers, "start", "");
		offer(offers, "end", "");
	} else {
		offer_listed_values(offers, entry->description);
	}
}

static void offer_options(Offers *offers, const GOptionEntry *entries)
{
	for (const GOptionEntry *entry = entries; entry->long_name; entry++) {
		g_autofree char *flag = g_strconcat("--", entry->long_name, NULL);
		if (*entry->long_name)
			offer(offers, flag, entry->description);
	}
}

/* The words that can follow `group`, which is "" or like "bookmark ". Returns whether there are any. */
static bool offer_subcommands(Offers *offers, const char *group)
{
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	for (const Subcommand *const *subcommand = all_subcommands; *subcommand; subcommand++) {
		if (!g_str_has_prefix((*subcommand)->name, group))
			continue;
		const char *rest = (*subcommand)->name + strlen(group);
		g_autofree char *word = g_strndup(rest, strcspn(rest, " "));
		g_autofree char *verbs = g_strconcat(word, " VERB", NULL);
		if (g_hash_table_add(seen, g_strdup(word)))
			offer(offers, word, g_str_equal(word, rest) ? (*subcommand)->summary : verbs);
	}
	return g_hash_table_size(seen) > 0;
}

static void offer_operands(Offers *offers, const GPtrArray *words, const Subcommand *subcommand)
{
	const int first = parse_next_operand(words, 1);
	bool needs_verb = false;
	if (first < 0) {
		offer_subcommands(offers, "");
	} else if (parse_next_operand(words, first + 1) < 0) {
		g_autofree char *group = g_strconcat(g_ptr_array_index(words, first), " ", NULL);
		needs_verb = offer_subcommands(offers, group) && !subcommand;
	}
	if (!needs_verb && !(subcommand && subcommand->shared_options & OPTIONS_NO_TRACE))
		offers->others = "files";
}

static void offer_after_dashes(Offers *offers, const Subcommand *subcommand, bool is_first)
{
	if (subcommand && subcommand->operands && strstr(subcommand->operands, "COMMAND"))
		offers->others = is_first ? "programs" : "files";
	else if (!subcommand || !(subcommand->shared_options & OPTIONS_NO_TRACE))
		offers->others = "files";
}

/* `words` are those before the one being typed, the program's name first. */
static void find_offers(Offers *offers, GPtrArray *words)
{
	g_autoptr(GPtrArray) rest = g_ptr_array_new();
	g_ptr_array_extend(rest, words, NULL, NULL);
	const Subcommand *subcommand = NULL;
	parse_take_subcommand(rest, &subcommand, NULL);
	Options unused = { 0 };
	g_autofree GOptionEntry *entries =
		subcommand ? options_entries(&unused, subcommand->shared_options, subcommand->own_options)
				   : options_entries(&unused, BROWSER_OPTIONS, NULL);

	const GOptionEntry *wanting = NULL;
	for (guint i = 1; i < words->len; i++) {
		const char *word = g_ptr_array_index(words, i);
		if (!wanting && g_str_equal(word, "--")) {
			offer_after_dashes(offers, subcommand, i + 1 == words->len);
			return;
		}
		const bool may_want = !wanting && g_str_has_prefix(word, "--") && !strchr(word, '=');
		const GOptionEntry *entry = may_want ? parse_find_entry(entries, word) : NULL;
		wanting = entry && entry->arg_description ? entry : NULL;
	}
	const char *equals = strchr(offers->typed, '=');
	if (wanting) {
		offer_values(offers, wanting);
	} else if (*offers->typed != '-') {
		offer_operands(offers, words, subcommand);
	} else if (!equals) {
		offer_options(offers, entries);
	} else {
		const GOptionEntry *entry = parse_find_entry(entries, offers->typed);
		offers->typed = equals + 1;
		if (entry && entry->arg_description)
			offer_values(offers, entry);
	}
}

void complete_write(TwOutput *output, const char *const *words)
{
	g_autoptr(GPtrArray) earlier = g_ptr_array_new();
	g_ptr_array_add(earlier, (gpointer) "tracewalk");
	for (; words[0] && words[1]; words++)
		g_ptr_array_add(earlier, (gpointer)*words);
	g_autoptr(GString) lines = g_string_new(NULL);
	Offers offers = { .typed = *words ? *words : "", .others = "nothing", .lines = lines };
	find_offers(&offers, earlier);
	tw_output_string(output, offers.others);
	tw_output_string(output, "\n");
	tw_output_string(output, lines->str);
}
