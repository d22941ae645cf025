/* Every command with its keys, made from the tables of commands and the keymap in force. */
#include <string.h>

#include "ui/browser.h"
#include "ui/text.h"
#include "views/scroller.h"

enum {
	KEYS_WIDTH = 18,
	COMMAND_WIDTH = 24,
	NARROWEST_TEXT = 20,
	COLUMN_WIDTH = 80, /* A wide screen has several of these side by side. */
};

typedef struct {
	const char *section;
	const char *keys;
	const char *command;
	const char *text;
} Entry;

/* What is not a command. */
static const Entry reference[] = {
	{ "Times", "", "14:02:07.15", "Time of day; a date may come first" },
	{ "Times", "", "1772373727.15", "Seconds since the origin; nanoseconds without the point" },
	{ "Times", "", "+1.5ms  -2s", "From the cursor" },
	{ "Times", "", "50%  start  end  @name", "Part of the trace, its ends, a bookmark" },
	{ "Filters", "", "futex", "Text in a name or a value" },
	{ "Filters", "", "ret < 0 && tid == 214", "Also name, time, trace, cpu, pid, comm" },
	{ "Filters", "", "name == \"sched_*\"", "A wildcard; ~ takes a regular expression" },
	{ "Filters", "", "not cpu in (0, 1)", "tracewalk-filters(7) has the rest" },
	{ "Prompt", "Tab, Shift-Tab", "", "Complete" },
	{ "Prompt", "Up, Down", "", "Recall lines that start the same" },
	{ "Prompt", "Ctrl-w, Ctrl-u", "", "Delete a word, or what was typed before" },
	{ "Prompt", "Esc", "", "Cancel; also stops a wait" },
	{ "Mouse", "Click", "", "Move the cursor" },
	{ "Mouse", "Drag", "", "Select a range" },
	{ "Mouse", "Wheel", "", "Scroll; zoom on the overview" },
};

typedef struct {
	View base;
	Scroller scroller;
	char *query;   /* Or NULL. */
	GArray *lines; /* Of Entry, while the help is open. One with a section is that section's heading. */
	GStringChunk *strings;
	const char *last_section;
} Help;

static View *create(G_GNUC_UNUSED Browser *browser)
{
	Help *help = g_new0(Help, 1);
	help->lines = g_array_new(FALSE, FALSE, sizeof(Entry));
	help->strings = g_string_chunk_new(4096);
	return &help->base;
}

static void destroy(View *view)
{
	Help *help = (Help *)view;
	g_array_unref(help->lines);
	g_string_chunk_free(help->strings);
	g_free(help->query);
	g_free(help);
}

static int column_count(const Help *help)
{
	return MAX(help->base.width / COLUMN_WIDTH, 1);
}

static int text_column(const Help *help)
{
	const int wide = 1 + KEYS_WIDTH + COMMAND_WIDTH;
	return help->base.width >= wide + NARROWEST_TEXT ? wide : 3;
}

static void add_line(Help *help, const char *section, const char *keys, const char *command, const char *text)
{
	const Entry line = { section, g_string_chunk_insert(help->strings, keys),
		                 g_string_chunk_insert(help->strings, command),
		                 g_string_chunk_insert(help->strings, text) };
	g_array_append_val(help->lines, line);
}

static bool matches(const Help *help, Entry entry)
{
	if (!help->query)
		return true;
	g_autofree char *all = g_strjoin(" ", entry.section, entry.keys, entry.command, entry.text, NULL);
	g_autofree char *folded = g_utf8_casefold(all, -1);
	g_autofree char *query = g_utf8_casefold(help->query, -1);
	return strstr(folded, query) != NULL;
}

static void add_entry(Help *help, Entry entry)
{
	const TwCharset charset = browser_charset(help->base.browser);
	if (!matches(help, entry))
		return;
	if (g_strcmp0(entry.section, help->last_section) != 0) {
		if (help->lines->len > 0)
			add_line(help, NULL, "", "", "");
		add_line(help, entry.section, "", "", "");
		help->last_section = entry.section;
	}
	g_auto(GStrv) keys = text_wrap(entry.keys, KEYS_WIDTH - 1, charset);
	g_auto(GStrv) text =
		text_wrap(entry.text, help->base.width / column_count(help) - text_column(help) - 1, charset);
	/* Where there is no room beside the command, the text goes under it. */
	bool holds_text =
		text_column(help) > KEYS_WIDTH && text_width(tw_bytes_of(entry.command), charset) < COMMAND_WIDTH;
	const char *command = entry.command;
	for (GStrv next_keys = keys, next_text = text; *next_keys || *next_text;) {
		const char *line_keys = *next_keys ? *next_keys++ : "";
		const bool takes_text = *next_text && (text_column(help) > KEYS_WIDTH || !*line_keys) && holds_text;
		add_line(help, NULL, line_keys, command, takes_text ? *next_text++ : "");
		command = "";
		holds_text = true;
	}
}

static bool do_the_same(const Binding *a, const Binding *b)
{
	return a->entry == b->entry && a->view == b->view && strcmp(a->argument, b->argument) == 0;
}

/* The keys of all bindings that do what `model` does. */
static char *keys_like(const GPtrArray *bindings, const Binding *model)
{
	GString *keys = g_string_new(NULL);
	for (guint i = 0; i < bindings->len; i++) {
		const Binding *binding = bindings->pdata[i];
		if (do_the_same(binding, model))
			chord_append_name(g_string_append(keys, keys->len > 0 ? ", " : ""), binding->chord);
	}
	return g_string_free(keys, FALSE);
}

static void add_binding(Help *help, const Binding *binding)
{
	const Command *command = binding->entry->command;
	const char *argument = *binding->argument ? binding->argument : command->argument;
	g_autofree char *keys = keys_like(browser_keymap(help->base.browser)->bindings, binding);
	g_autofree char *usage = g_strjoin(" ", command->name, argument, NULL);
	g_autofree char *text = binding->view ? g_strdup_printf("%s (in %s)", command->help, binding->view->name)
	                                      : g_strdup(command->help);
	add_entry(help, (Entry){ binding->entry->section, keys, usage, text });
}

/* A line for each different use of the command in the keymap, or one without keys if there is none. */
static void add_command(Help *help, const CatalogueEntry *entry)
{
	const GPtrArray *bindings = browser_keymap(help->base.browser)->bindings;
	bool is_bound = false;
	for (guint i = 0; i < bindings->len; i++) {
		const Binding *binding = bindings->pdata[i];
		guint first = 0;
		if (binding->entry != entry)
			continue;
		while (!do_the_same(bindings->pdata[first], binding))
			first++;
		if (first == i)
			add_binding(help, binding);
		is_bound = true;
	}
	if (!is_bound)
		add_binding(help, &(Binding){ .entry = entry, .argument = (char[]){ "" } });
}

/* The rows of each column. */
static int row_count(const Help *help)
{
	const int columns = column_count(help);
	return MAX(((int)help->lines->len + columns - 1) / columns,
	           MIN((int)help->lines->len, help->base.height));
}

static void update(View *view)
{
	Help *help = (Help *)view;
	const GArray *entries = browser_catalogue(view->browser)->entries;
	g_array_set_size(help->lines, 0);
	g_string_chunk_clear(help->strings);
	help->last_section = NULL;
	if (!view->focused) {
		g_clear_pointer(&help->query, g_free);
		help->scroller = (Scroller){ 0 };
		return;
	}
	for (guint i = 0; i < entries->len; i++)
		add_command(help, &g_array_index(entries, CatalogueEntry, i));
	for (size_t i = 0; i < G_N_ELEMENTS(reference); i++)
		add_entry(help, reference[i]);
	scroller_fit(&help->scroller, row_count(help), view->height);
}

static void draw_line(const Help *help, const Entry *line, const Canvas *canvas, int x, int y)
{
	if (line->section)
		canvas_text(canvas, x + 1, y, ROLE_STRONG, line->section);
	canvas_text(canvas, x + 1, y, ROLE_KEY, line->keys);
	canvas_text(canvas, x + 1 + KEYS_WIDTH, y, ROLE_LABEL, line->command);
	canvas_text(canvas, x + text_column(help), y, ROLE_TEXT, line->text);
}

static void draw(View *view, const Canvas *canvas)
{
	const Help *help = (const Help *)view;
	const int rows = row_count(help);
	if (rows == 0) {
		canvas_placeholder(canvas, "Nothing in the help matches.");
		return;
	}
	for (int i = 0; i < (int)help->lines->len; i++)
		draw_line(help, &g_array_index(help->lines, Entry, i), canvas,
		          i / rows * (canvas->width / column_count(help)), i % rows - help->scroller.top);
}

static void describe(View *view, GString *title, GString *aside)
{
	const Help *help = (const Help *)view;
	if (help->query)
		g_string_append_printf(title, ": %s", help->query);
	scroller_describe(&help->scroller, row_count(help), view->height, aside);
}

static void move(View *view, Move how)
{
	Help *help = (Help *)view;
	scroller_slide(&help->scroller, how, row_count(help), view->height);
}

static void set_query(Help *help, const char *query)
{
	g_free(help->query);
	help->query = *query ? g_strdup(query) : NULL;
	help->scroller = (Scroller){ 0 };
}

static bool run_help(const Call *call, G_GNUC_UNUSED GError **error)
{
	const bool was_searching = ((Help *)call->view)->query != NULL;
	set_query((Help *)call->view, call->argument);
	if (*call->argument || was_searching)
		browser_show(call->browser, call->view);
	else
		browser_toggle(call->browser, call->view);
	return true;
}

static const Command commands[] = {
	{ "help", "[TEXT]", "Open or close this help", run_help, NULL },
	{ "find-help", "TEXT", "Show only the help that mentions this", run_help, NULL },
	{ 0 },
};

const ViewType help_view = {
	.name = "help",
	.title = "Help",
	.slot = SLOT_FULL,
	.commands = commands,
	.hints = "down/up=scroll,find-help=search,prompt=run a command",
	.create = create,
	.free = destroy,
	.update = update,
	.draw = draw,
	.describe = describe,
	.move = move,
};
