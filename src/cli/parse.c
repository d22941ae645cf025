#include "cli/parse.h"

#include "base/paths.h"
#include "base/text.h"

const GOptionEntry *parse_find_entry(const GOptionEntry *entries, const char *word)
{
	const size_t length = strcspn(word, "=");
	for (const GOptionEntry *entry = entries; entry->long_name; entry++) {
		const bool is_long = word[1] == '-' && length > 2 && length - 2 == strlen(entry->long_name) &&
		                     strncmp(word + 2, entry->long_name, length - 2) == 0;
		if (is_long || (word[1] == entry->short_name && word[2] == '\0'))
			return entry;
	}
	return NULL;
}

static bool is_option(const char *word)
{
	return word[0] == '-' && word[1] != '\0';
}

/* Whether the subcommand, or the browser if that is NULL, has the option; and if so, whether a value follows.
 */
static bool has_option(const Subcommand *subcommand, const char *word, bool *value_follows)
{
	Options unused = { 0 };
	g_autofree GOptionEntry *entries =
		subcommand ? options_entries(&unused, subcommand->shared_options, subcommand->own_options)
				   : options_entries(&unused, BROWSER_OPTIONS, NULL);
	const GOptionEntry *entry = parse_find_entry(entries, word);
	*value_follows = entry && entry->arg != G_OPTION_ARG_NONE && !strchr(word, '=');
	return entry != NULL;
}

/* The first subcommand that has the option, or NULL. */
static const Subcommand *owner_of(const char *word, bool *value_follows)
{
	const Subcommand *const *subcommand = all_subcommands;
	while (*subcommand && !has_option(*subcommand, word, value_follows))
		subcommand++;
	return *subcommand;
}

int parse_next_operand(const GPtrArray *words, int start)
{
	for (int i = start; i < (int)words->len; i++) {
		const char *word = g_ptr_array_index(words, i);
		bool value_follows = false;
		if (g_str_equal(word, "--"))
			break;
		if (!is_option(word))
			return i;
		if (!has_option(NULL, word, &value_follows))
			owner_of(word, &value_follows);
		i += value_follows;
	}
	return -1;
}

/* The words that can follow `prefix`, which is "" or like "bookmark ", in a subcommand's name. */
static GStrv words_after(const char *prefix)
{
	g_autoptr(GPtrArray) words = g_ptr_array_new_null_terminated(1, g_free, true);
	for (const Subcommand *const *subcommand = all_subcommands; *subcommand; subcommand++) {
		if (!g_str_has_prefix((*subcommand)->name, prefix))
			continue;
		const char *rest = (*subcommand)->name + strlen(prefix);
		g_ptr_array_add(words, g_strndup(rest, strcspn(rest, " ")));
	}
	return g_strdupv((GStrv)words->pdata);
}

static const Subcommand *find_subcommand(const char *name)
{
	const Subcommand *const *subcommand = all_subcommands;
	while (*subcommand && !g_str_equal((*subcommand)->name, name))
		subcommand++;
	return *subcommand;
}

static const Subcommand *default_of(const char *group)
{
	const Subcommand *const *subcommand = all_subcommands;
	while (*subcommand && !((*subcommand)->is_default && g_str_has_prefix((*subcommand)->name, group)))
		subcommand++;
	return *subcommand;
}

/* A first word that is no subcommand is a trace, unless it is not there and looks like a try at one. */
static bool check_first_trace(const char *word, bool is_last, GError **error)
{
	if (!*word || strpbrk(word, "/.") || g_str_equal(word, "-") || g_file_test(word, G_FILE_TEST_EXISTS))
		return true;
	g_auto(GStrv) names = words_after("");
	const char *nearest = tw_nearest_name(word, (const char *const *)names);
	if (nearest)
		return fail_usage(error, "'%s' is neither a command nor a path; did you mean '%s'?", word, nearest);
	return is_last ||
	       fail_usage(error, "'%s' is neither a command nor a path; 'tracewalk --help' lists the commands",
	                  word);
}

static bool asks_for_help(GPtrArray *words)
{
	return g_ptr_array_find_with_equal_func(words, "--help", g_str_equal, NULL) ||
	       g_ptr_array_find_with_equal_func(words, "-h", g_str_equal, NULL);
}

bool parse_take_subcommand(GPtrArray *words, const Subcommand **subcommand, GError **error)
{
	const int first = parse_next_operand(words, 1);
	if (first < 0)
		return true;
	const char *word = g_ptr_array_index(words, first);
	const int second = parse_next_operand(words, first + 1);
	g_autofree char *group = g_strconcat(word, " ", NULL);
	g_auto(GStrv) actions = words_after(group);
	/* "state" is a command as well as a group. A trace called "set" can be given as "./set". */
	const bool names_action =
		second >= 0 && g_strv_contains((const char *const *)actions, g_ptr_array_index(words, second));
	if (!actions[0] || (find_subcommand(word) && !names_action)) {
		*subcommand = find_subcommand(word);
		if (!*subcommand)
			return check_first_trace(word, second < 0, error);
	} else if (second < 0 && default_of(group) && !asks_for_help(words)) {
		*subcommand = default_of(group);
	} else if (second >= 0 || !asks_for_help(words)) {
		const char *action = second < 0 ? "" : g_ptr_array_index(words, second);
		g_autofree char *name = g_strconcat(group, action, NULL);
		g_autofree char *choices = g_strjoinv(", ", actions);
		*subcommand = find_subcommand(name);
		if (!*subcommand)
			return second < 0 ? fail_usage(error, "%s needs one of: %s", word, choices)
			                  : fail_usage(error, "'%s' is not a command; use one of: %s", name, choices);
		g_ptr_array_remove_index(words, second);
	}
	g_ptr_array_remove_index(words, first);
	return true;
}

static bool fail_unknown_option(const char *word, const GOptionEntry *entries, const char *command,
                                GError **error)
{
	g_autofree char *name = g_strndup(word, strcspn(word, "="));
	bool value_follows = false;
	const Subcommand *owner = owner_of(name, &value_follows);
	if (owner || has_option(NULL, name, &value_follows))
		return fail_usage(error, "%s is not an option of '%s', though %s has it; see '%s --help'", name,
		                  command, owner ? owner->name : "the browser", command);

	g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
	for (; entries->long_name; entries++)
		if (*entries->long_name)
			g_ptr_array_add(names, (gpointer)entries->long_name);
	const char *nearest = tw_nearest_name(name + strspn(name, "-"), (const char *const *)names->pdata);
	if (nearest)
		return fail_usage(error, "unknown option %s; did you mean --%s?", name, nearest);
	return fail_usage(error, "unknown option %s; '%s --help' lists the options", name, command);
}

/* GOption finds the same mistakes, but its messages give no advice, and it lets "--reverse=no" pass. */
static bool check_options(const GPtrArray *words, const GOptionEntry *entries, const char *command,
                          bool runs_command, GError **error)
{
	const char *program = NULL;
	for (size_t i = 1; i < words->len; i++) {
		const char *word = g_ptr_array_index(words, i);
		if (g_str_equal(word, "--"))
			break;
		if (!is_option(word)) {
			program = runs_command && !program ? word : program;
			continue;
		}
		const GOptionEntry *entry = parse_find_entry(entries, word);
		if (!entry && program)
			return fail_usage(error, "unknown option %s; if it is for %s, put -- first: %s -- %s ...", word,
			                  program, command, program);
		if (!entry)
			return fail_unknown_option(word, entries, command, error);
		const bool has_value = strchr(word, '=');
		if (entry->arg == G_OPTION_ARG_NONE && has_value)
			return fail_usage(error, "--%s takes no value", entry->long_name);
		if (entry->arg != G_OPTION_ARG_NONE && !has_value && ++i == words->len)
			return fail_usage(error, "%s needs a value, as in %s %s", word, word, entry->arg_description);
	}
	return true;
}

static bool read_options(GPtrArray *words, const GOptionEntry *entries, GError **error)
{
	g_autoptr(GOptionContext) context = g_option_context_new(NULL);
	g_option_context_set_help_enabled(context, false);
	g_option_context_add_main_entries(context, entries, NULL);
	int count = (int)words->len;
	char **vector = (char **)words->pdata;
	g_autoptr(GError) cause = NULL;
	return g_option_context_parse(context, &count, &vector, &cause) ||
	       fail_usage(error, "%s", cause->message);
}

static void add_demo(Options *options)
{
	const guint count = options->paths ? g_strv_length(options->paths) : 0;
	options->paths = g_renew(char *, options->paths, count + 2);
	options->paths[count] = tw_shipped_path("data/demo");
	options->paths[count + 1] = NULL;
}

bool parse_arguments(const char *const *arguments, bool may_print, const Subcommand **subcommand,
                     Options *options, GError **error)
{
	g_autoptr(GPtrArray) words = g_ptr_array_new_null_terminated(1, NULL, true);
	g_ptr_array_add(words, (gpointer) "tracewalk");
	for (size_t i = 0; arguments[i]; i++)
		g_ptr_array_add(words,
		                (gpointer)(i == 0 && g_str_equal(arguments[i], "help") ? "--help" : arguments[i]));
	*subcommand = NULL;
	if (!parse_take_subcommand(words, subcommand, error))
		return false;

	const Subcommand *source = !*subcommand && may_print ? &print_subcommand : *subcommand;
	const OptionSet set = (source ? source->shared_options : 0) | (*subcommand ? 0 : BROWSER_OPTIONS);
	g_autofree GOptionEntry *entries = options_entries(options, set, source ? source->own_options : NULL);
	g_autofree char *command = g_strjoin(" ", "tracewalk", *subcommand ? (*subcommand)->name : NULL, NULL);
	if (!check_options(words, entries, command, source && source->runs_command, error) ||
	    !read_options(words, entries, error))
		return false;
	if (options->help || options->version)
		return true;
	if (source && set & OPTIONS_NO_TRACE)
		return options->paths && !source->operands
		           ? fail_usage(error, "'%s' takes no trace; leave out '%s'", command, *options->paths)
		           : options_interpret(options, set, error);
	if (options->demo)
		add_demo(options);
	if (!options->paths)
		return fail_usage(
			error, "no trace given; name its directory, as in '%s DIR', try '%s --demo', or see --help",
			command, command);
	if (g_strv_contains((const char *const *)options->paths, ""))
		return fail_usage(error, "a trace's path is empty; if it is a shell variable, check that it is set");
	return options_interpret(options, set, error);
}
