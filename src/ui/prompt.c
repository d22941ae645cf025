/* Tab completes as far as is certain and then cycles; Up recalls the lines that start as this one does. */
#include "ui/prompt.h"

#include <string.h>

#include "base/right_of_way.h"
#include "base/thread.h"
#include "filter/complete.h"
#include "ui/editor.h"
#include "ui/internal.h"
#include "ui/text.h"
#include "workspace/history.h"

#define HISTORY_NAME "command"

enum {
	MOST_COMPLAINT_ROWS = 4
};

struct Prompt {
	Browser *browser;
	bool is_open;
	Editor editor;
	size_t given;          /* The length of the command's name and its space, if a key put them there. */
	size_t accepted_given; /* That of the last line, which may come back with a complaint. */

	GThread *saver;     /* Of the newest line of the history, or NULL. */
	GPtrArray *history; /* Of char *, oldest first; NULL until it is needed. */
	char *draft;        /* While the history is being walked: what was typed before. */
	guint recalled;
	bool is_untouched; /* The line is as it was opened, so only its command narrows the history. */

	char *complaint; /* Or NULL. */
	TwTextPart fault;

	GPtrArray *candidates;  /* Of char *; NULL unless Tab was the last key. */
	size_t candidate_start; /* They go from here to the point. */
	int chosen;             /* -1 for none yet. */
};

Prompt *prompt_new(Browser *browser)
{
	Prompt *prompt = g_new0(Prompt, 1);
	prompt->browser = browser;
	prompt->editor.text = g_string_new(NULL);
	return prompt;
}

static void note_edit(Prompt *prompt)
{
	prompt->is_untouched = false;
	if (prompt->editor.point < prompt->given)
		prompt->given = 0;
	g_clear_pointer(&prompt->complaint, g_free);
	g_clear_pointer(&prompt->draft, g_free);
	g_clear_pointer(&prompt->candidates, g_ptr_array_unref);
}

void prompt_free(Prompt *prompt)
{
	note_edit(prompt);
	g_clear_pointer(&prompt->history, g_ptr_array_unref);
	g_string_free(prompt->editor.text, TRUE);
	if (prompt->saver)
		g_thread_join(prompt->saver);
	g_free(prompt);
}

void prompt_open(Prompt *prompt, const char *line)
{
	prompt->is_open = true;
	editor_set(&prompt->editor, line);
	const char *space = strchr(prompt->editor.text->str, ' ');
	prompt->given = space ? (size_t)(space - prompt->editor.text->str) + 1 : 0;
	note_edit(prompt);
	prompt->is_untouched = true;
}

void prompt_complain(Prompt *prompt, const char *message, TwTextPart fault)
{
	const size_t length = prompt->editor.text->len;
	prompt->given = MIN(prompt->given, prompt->accepted_given);
	prompt->complaint = g_strdup(message);
	prompt->fault.offset = MIN(fault.offset, length);
	prompt->fault.length = MIN(fault.length, length - prompt->fault.offset);
	prompt->editor.point = prompt->fault.offset + prompt->fault.length;
}

bool prompt_is_open(const Prompt *prompt)
{
	return prompt->is_open;
}

void prompt_close(Prompt *prompt)
{
	prompt->is_open = false;
}

static GPtrArray *history_of(Prompt *prompt)
{
	if (!prompt->history) {
		g_auto(GStrv) lines = tw_history_load(HISTORY_NAME);
		prompt->history = g_ptr_array_new_with_free_func(g_free);
		for (GStrv line = lines; *line; line++)
			g_ptr_array_add(prompt->history, g_strdup(*line));
	}
	return prompt->history;
}

typedef struct {
	char *line;
	GThread *earlier; /* Saving the line before, or NULL. */
} Saving;

static gpointer save_line(gpointer data)
{
	g_autofree Saving *saving = data;
	tw_give_way();
	if (saving->earlier)
		g_thread_join(saving->earlier);
	/* A history that cannot be saved still serves this run, and is not worth a message after each command. */
	tw_history_add(HISTORY_NAME, saving->line, NULL);
	g_free(saving->line);
	return NULL;
}

/* Saving waits for the disk, and the command should not. */
static void save_in_background(Prompt *prompt, const char *line)
{
	Saving *saving = g_new(Saving, 1);
	*saving = (Saving){ g_strdup(line), prompt->saver };
	prompt->saver = tw_thread_try_start("history", save_line, saving);
	if (!prompt->saver)
		save_line(saving);
}

char *prompt_accept(Prompt *prompt)
{
	const char *typed = prompt->editor.text->str;
	char *line = g_strchomp(g_strdup(typed + strspn(typed, ": ")));
	GPtrArray *history = history_of(prompt);
	guint earlier = 0;
	prompt->accepted_given = prompt->given;
	prompt_close(prompt);
	if (!*line)
		return line;
	if (g_ptr_array_find_with_equal_func(history, line, g_str_equal, &earlier))
		g_ptr_array_remove_index(history, earlier);
	g_ptr_array_add(history, g_strdup(line));
	save_in_background(prompt, line);
	return line;
}

static void recall(Prompt *prompt, int direction)
{
	const GPtrArray *history = history_of(prompt);
	g_clear_pointer(&prompt->candidates, g_ptr_array_unref);
	g_clear_pointer(&prompt->complaint, g_free);
	if (!prompt->draft) {
		prompt->draft = g_strdup(prompt->editor.text->str);
		prompt->recalled = history->len;
	}
	const char *space = prompt->is_untouched ? strchr(prompt->draft, ' ') : NULL;
	g_autofree char *start =
		space ? g_strndup(prompt->draft, (size_t)(space - prompt->draft) + 1) : g_strdup(prompt->draft);
	for (int i = (int)prompt->recalled + direction; i >= 0 && i <= (int)history->len; i += direction) {
		const char *line = i == (int)history->len ? prompt->draft : history->pdata[i];
		if (line == prompt->draft || (g_str_has_prefix(line, start) && strcmp(line, prompt->draft) != 0)) {
			prompt->recalled = (guint)i;
			editor_set(&prompt->editor, line);
			return;
		}
	}
}

static const CatalogueEntry *typed_command(const Prompt *prompt, const char **argument)
{
	return catalogue_find(prompt->browser->settings->catalogue, prompt->editor.text->str, argument, NULL);
}

static void add_command_names(const Prompt *prompt, GPtrArray *candidates)
{
	const GArray *entries = prompt->browser->settings->catalogue->entries;
	for (guint i = 0; i < entries->len; i++) {
		const Command *command = g_array_index(entries, CatalogueEntry, i).command;
		g_ptr_array_add(candidates, g_strconcat(command->name, command->argument ? " " : "", NULL));
	}
}

static bool find_expression_candidates(Prompt *prompt)
{
	const char *argument = NULL;
	const CatalogueEntry *entry = typed_command(prompt, &argument);
	const size_t start = (size_t)(argument - prompt->editor.text->str);
	if (!entry || !entry->command->argument || !strstr(entry->command->argument, "EXPR") ||
	    prompt->editor.point < start || argument[-1] != ' ')
		return false;
	const TwVocabulary vocabulary = tw_workspace_vocabulary(prompt->browser->workspace);
	g_auto(GStrv) words =
		tw_expression_complete(argument, prompt->editor.point - start, &vocabulary, &prompt->candidate_start);
	prompt->candidate_start += start;
	prompt->candidates = g_ptr_array_new_with_free_func(g_free);
	for (GStrv word = words; *word; word++)
		g_ptr_array_add(prompt->candidates, g_strdup(*word));
	return true;
}

static void find_candidates(Prompt *prompt)
{
	prompt->chosen = -1;
	if (find_expression_candidates(prompt))
		return;
	const char *line = prompt->editor.text->str;
	const char *start = line;
	GPtrArray *candidates = g_ptr_array_new_with_free_func(g_free);
	if (strchr(line, ' ')) {
		const CatalogueEntry *entry = typed_command(prompt, &start);
		if (entry && entry->command->complete) {
			const Call call = dispatch_call(prompt->browser, entry, start);
			entry->command->complete(&call, candidates);
		}
	} else {
		add_command_names(prompt, candidates);
	}
	for (guint i = candidates->len; i-- > 0;) {
		if (!g_str_has_prefix(candidates->pdata[i], start))
			g_ptr_array_remove_index(candidates, i);
	}
	prompt->candidates = candidates;
	prompt->candidate_start = (size_t)(start - line);
	prompt->editor.point = prompt->editor.text->len;
}

static void put_candidate(Prompt *prompt, const char *text)
{
	g_string_erase(prompt->editor.text, (gssize)prompt->candidate_start,
	               (gssize)(prompt->editor.point - prompt->candidate_start));
	prompt->editor.point = prompt->candidate_start;
	editor_insert(&prompt->editor, text);
}

static char *common_start(const GPtrArray *texts)
{
	char *common = g_strdup(texts->pdata[0]);
	for (guint i = 1; i < texts->len; i++) {
		while (!g_str_has_prefix(texts->pdata[i], common)) {
			const char *last = g_utf8_find_prev_char(common, common + strlen(common));
			common[last ? last - common : 0] = '\0';
		}
	}
	return common;
}

static void complete(Prompt *prompt, int direction)
{
	prompt->is_untouched = false;
	g_clear_pointer(&prompt->complaint, g_free);
	g_clear_pointer(&prompt->draft, g_free);
	if (prompt->candidates) {
		const int count = (int)prompt->candidates->len;
		prompt->chosen = (MAX(prompt->chosen, direction < 0 ? 0 : -1) + direction + count) % count;
		put_candidate(prompt, prompt->candidates->pdata[prompt->chosen]);
		return;
	}
	find_candidates(prompt);
	if (prompt->candidates->len > 0) {
		g_autofree char *common = common_start(prompt->candidates);
		/* Candidates may differ from the start, where they are quoted or found by a later part. */
		if (prompt->candidates->len == 1 || strlen(common) >= prompt->editor.point - prompt->candidate_start)
			put_candidate(prompt, common);
	}
	if (prompt->candidates->len <= 1)
		note_edit(prompt);
}

/* Whoever pressed a key for the command means to replace its argument. False if the line has no such part. */
static bool erase_argument(Prompt *prompt)
{
	Editor *editor = &prompt->editor;
	if (prompt->given == 0 || editor->point <= prompt->given || editor->text->str[prompt->given - 1] != ' ')
		return false;
	g_string_erase(editor->text, (gssize)prompt->given, (gssize)(editor->point - prompt->given));
	editor->point = prompt->given;
	return true;
}

bool prompt_press(Prompt *prompt, Key key)
{
	if (key == KEY_TAB || key == (KEY_SHIFT | KEY_TAB))
		complete(prompt, key == KEY_TAB ? 1 : -1);
	else if (key == KEY_UP || key == (KEY_CTRL | 'p'))
		recall(prompt, -1);
	else if (key == KEY_DOWN || key == (KEY_CTRL | 'n'))
		recall(prompt, 1);
	else if (key == KEY_BACKSPACE && prompt->editor.text->len == 0)
		prompt_close(prompt);
	else if ((key == (KEY_CTRL | 'u') && erase_argument(prompt)) || editor_press(&prompt->editor, key))
		note_edit(prompt);
	else
		return false;
	return true;
}

void prompt_insert(Prompt *prompt, const char *text)
{
	editor_insert(&prompt->editor, text);
	note_edit(prompt);
}

static void draw_candidates(const Prompt *prompt, const Canvas *row)
{
	int chosen_end = 1;
	for (int i = 0; i <= prompt->chosen; i++)
		chosen_end += canvas_measure(row, prompt->candidates->pdata[i]) + 2;
	int x = 1 - MAX(chosen_end - row->width, 0);
	for (guint i = 0; i < prompt->candidates->len && x < row->width; i++)
		x = canvas_text(row, x, 0, (int)i == prompt->chosen ? ROLE_MATCH : ROLE_TEXT,
		                prompt->candidates->pdata[i]) +
		    2;
}

static void draw_advice(const Prompt *prompt, const Canvas *row)
{
	const char *argument = NULL;
	const CatalogueEntry *entry = typed_command(prompt, &argument);
	canvas_fill(row, (Rect){ 0, 0, row->width, 1 }, ROLE_TEXT, " ");
	canvas_overlay(row, (Rect){ 0, 0, row->width, 1 }, ROLE_HEADER);
	if (prompt->candidates) {
		draw_candidates(prompt, row);
	} else if (entry) {
		const Command *command = entry->command;
		const int x = canvas_printf(row, 1, 0, ROLE_KEY, "%s%s%s", command->name,
		                            command->argument ? " " : "", command->argument ? command->argument : "");
		View *owner = browser_view(prompt->browser, entry->owner);
		g_autofree char *advice = owner && owner->type->advise ? owner->type->advise(owner, command) : NULL;
		canvas_text_within(row, x + 2, 0, row->width - x - 2, ROLE_TEXT, advice ? advice : command->help);
	} else {
		canvas_text(row, 1, 0, ROLE_TEXT, "Tab completes, Up recalls, Enter runs, Esc cancels");
	}
}

static int column_of(const Prompt *prompt, size_t offset)
{
	return 1 + text_width((TwBytes){ prompt->editor.text->str, offset }, browser_charset(prompt->browser));
}

/* The message, and under it a row that points down at the fault. They end at the bottom of `screen`. */
static void draw_complaint(const Prompt *prompt, const Canvas *screen, int scroll)
{
	g_auto(GStrv) lines = text_wrap(prompt->complaint, screen->width - 2, browser_charset(prompt->browser));
	const int count = MIN((int)g_strv_length(lines), MOST_COMPLAINT_ROWS);
	const int top = screen->height - 1 - count;
	const int left = column_of(prompt, prompt->fault.offset);
	const int right = column_of(prompt, prompt->fault.offset + prompt->fault.length);
	canvas_clear(screen, (Rect){ 0, top, screen->width, count + 1 });
	for (int i = 0; i < count; i++)
		canvas_text(screen, 1, top + i, ROLE_ERROR, lines[i]);
	canvas_fill(screen, (Rect){ left - scroll, top + count, MAX(right - left, 1), 1 }, ROLE_ERROR,
	            canvas_glyph(screen, "▾", "v"));
}

Caret prompt_draw(Prompt *prompt, const Canvas *screen)
{
	const int y = screen->height - 1;
	const GString *text = prompt->editor.text;
	const int point = column_of(prompt, prompt->editor.point);
	const int scroll = MAX(point - screen->width + 1, 0);
	if (prompt->complaint) {
		const Canvas above = canvas_part(screen, (Rect){ 0, 0, screen->width, y });
		draw_complaint(prompt, &above, scroll);
	} else if (y > 0) {
		const Canvas above = canvas_part(screen, (Rect){ 0, y - 1, screen->width, 1 });
		draw_advice(prompt, &above);
	}
	canvas_clear(screen, (Rect){ 0, y, screen->width, 1 });
	canvas_text(screen, -scroll, y, ROLE_KEY, ":");
	canvas_text(screen, 1 - scroll, y, ROLE_TEXT, text->str);
	return (Caret){ true, point - scroll, y };
}
