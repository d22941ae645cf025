/* From input to commands, strictly in order: what comes while a command waits is held until it has finished.
 */
#include "ui/internal.h"

#include <string.h>

#include "ui/fail.h"

Call dispatch_call(Browser *browser, const CatalogueEntry *entry, const char *argument)
{
	View *view = entry->owner ? browser_view(browser, entry->owner) : panes_focused(&browser->panes);
	return (Call){ browser, view, argument };
}

static bool call_command(Browser *browser, const CatalogueEntry *entry, const char *argument, GError **error)
{
	const Command *command = entry->command;
	if (*argument && !command->argument)
		return fail(error, "'%s' takes no argument", command->name);
	if (!*argument && command->argument && command->argument[0] != '[') {
		g_autofree char *line = g_strconcat(command->name, " ", NULL);
		browser_prompt(browser, line);
		browser->dispatch.is_asking = true;
		return true;
	}
	panes_update(browser);
	const Call call = dispatch_call(browser, entry, argument);
	return command->run(&call, error);
}

/* True if the command acts on rows that the pane has yet to work out. It then runs once they are there. */
static bool hold_for_rows(Browser *browser, const Command *command, const char *argument)
{
	static const char *const on_rows[] = { "up",           "down",       "page-up", "page-down",
		                                   "first",        "last",       "open",    "sort",
		                                   "reverse-sort", "span-kinds", "why",     "follow-thread",
		                                   "command-line", NULL };
	View *view = panes_focused(&browser->panes);
	if (!view->work || !g_strv_contains(on_rows, command->name))
		return false;
	browser_await_work(view);
	g_free(browser->dispatch.held_line);
	browser->dispatch.held_line = g_strchomp(g_strconcat(command->name, " ", argument, NULL));
	return true;
}

static void run_command(Browser *browser, const CatalogueEntry *entry, const char *argument)
{
	if (hold_for_rows(browser, entry->command, argument))
		return;
	g_autoptr(GError) error = NULL;
	Dispatch *dispatch = &browser->dispatch;
	dispatch->has_fault = false;
	if (call_command(browser, entry, argument, &error) || !error)
		return;
	if (!dispatch->has_fault || !*argument) {
		browser_say(browser, MESSAGE_ERROR, "%s", error->message);
		return;
	}
	g_autofree char *line = g_strconcat(entry->command->name, " ", argument, NULL);
	const size_t start = strlen(line) - strlen(argument);
	browser_prompt(browser, line);
	prompt_complain(browser->prompt, error->message,
	                (TwTextPart){ start + dispatch->fault.offset, dispatch->fault.length });
}

void browser_blame(Browser *browser, TwTextPart fault)
{
	browser->dispatch.has_fault = true;
	browser->dispatch.fault = fault;
}

static void run_line(Browser *browser, const char *line)
{
	g_autoptr(GError) error = NULL;
	const char *argument = NULL;
	const CatalogueEntry *entry = catalogue_find(browser->settings->catalogue, line, &argument, &error);
	if (entry)
		run_command(browser, entry, argument);
	else
		browser_say(browser, MESSAGE_ERROR, "%s", error->message);
}

void browser_run_command(Browser *browser, const char *name, const char *argument)
{
	g_autofree char *line = g_strconcat(name, " ", argument, NULL);
	run_line(browser, line);
}

static void say_unbound(Browser *browser, Chord chord)
{
	g_autoptr(GString) name = g_string_new(NULL);
	g_autofree char *help = browser_key_for(browser, browser_focused_view(browser), "help");
	chord_append_name(name, chord);
	browser_say(browser, MESSAGE_INFO, "%s does nothing here; %s lists the keys", name->str, help);
}

static bool cancels(Key key)
{
	return key == KEY_ESCAPE || key == (KEY_CTRL | 'c') || key == (KEY_CTRL | 'g');
}

/* False for an Alt key that means nothing. */
static bool press_in_pane(Browser *browser, Key key)
{
	Chord chord = browser->dispatch.chord;
	chord.keys[chord.length++] = key;
	browser->dispatch.chord.length = 0;
	const Binding *binding =
		keymap_find(browser->settings->keymap, browser_focused_view(browser)->type, chord);
	if (binding && binding->chord.length > chord.length)
		browser->dispatch.chord = chord;
	else if (binding && binding->entry)
		run_command(browser, binding->entry, binding->argument);
	else if (key & KEY_ALT)
		return false;
	else if (!cancels(key))
		say_unbound(browser, chord);
	return true;
}

/* Likewise. */
static bool press_in_prompt(Browser *browser, Key key)
{
	if (cancels(key)) {
		prompt_close(browser->prompt);
	} else if (key == KEY_ENTER) {
		g_autofree char *line = prompt_accept(browser->prompt);
		if (*line)
			run_line(browser, line);
	} else {
		return prompt_press(browser->prompt, key) || !(key & KEY_ALT);
	}
	return true;
}

static void press(Browser *browser, Key key)
{
	if (prompt_is_open(browser->prompt) ? press_in_prompt(browser, key) : press_in_pane(browser, key))
		return;
	/* Esc and a key in quick succession look just like Alt and that key. */
	press(browser, KEY_ESCAPE);
	press(browser, key & ~(Key)KEY_ALT);
}

/* Pasted text is never taken for keys. Outside the prompt, it is most likely a time. */
static void paste(Browser *browser, char *text)
{
	if (!prompt_is_open(browser->prompt))
		browser_prompt(browser, "goto ");
	prompt_insert(browser->prompt, g_strchomp(text));
}

static void handle(Browser *browser, Input *input)
{
	if (input->kind != INPUT_MOUSE || input->mouse.action != MOUSE_RELEASE)
		messages_dismiss(&browser->messages);
	if (input->kind == INPUT_KEY)
		press(browser, input->key);
	else if (input->kind == INPUT_PASTE)
		paste(browser, input->paste);
	else
		mouse_dispatch(browser, input->mouse);
}

/* Sets going whatever a command has left to be worked out. */
static void follow_up(Browser *browser)
{
	browser->dispatch.is_asking &= prompt_is_open(browser->prompt);
	narrowing_apply(browser);
	live_catch_up(browser);
	list_await_event(browser);
	sieve_count(narrowing_sieve(browser), browser);
	sieve_count(&browser->search.sieve, browser);
}

static void handle_queue(Browser *browser)
{
	Dispatch *dispatch = &browser->dispatch;
	while (!dispatch->wait && browser->request != REQUEST_QUIT &&
	       (dispatch->held_line || !g_queue_is_empty(&dispatch->queue))) {
		g_autofree char *line = g_steal_pointer(&dispatch->held_line);
		g_autoptr(Input) input = line ? NULL : g_queue_pop_head(&dispatch->queue);
		if (line)
			run_line(browser, line);
		else
			handle(browser, input);
		follow_up(browser);
	}
}

void browser_tick(Browser *browser)
{
	browser->lacks_owners = false;
	list_scan(browser);
	wait_poll(browser);
	follow_up(browser);
	handle_queue(browser);
}

/* The command that `input` runs by itself in the pane that has the focus, or NULL. */
static const CatalogueEntry *entry_for(const Browser *browser, const Input *input)
{
	if (input->kind != INPUT_KEY)
		return NULL;
	const Chord chord = { .keys = { input->key }, .length = 1 };
	const Binding *binding =
		keymap_find(browser->settings->keymap, browser_focused_view(browser)->type, chord);
	return binding && binding->chord.length == 1 ? binding->entry : NULL;
}

/* Whether what is held up may open the prompt or a view, where a letter means something else. */
static bool may_change_meanings(const Browser *browser)
{
	for (const GList *link = browser->dispatch.queue.head; link; link = link->next) {
		const Input *input = link->data;
		const CatalogueEntry *entry = entry_for(browser, input);
		if (input->kind != INPUT_MOUSE &&
		    (!entry || entry->command->argument || strcmp(entry->command->name, "prompt") == 0 ||
		     strcmp(entry->command->name, "edit-filter") == 0 ||
		     (entry->owner && entry->owner->slot != SLOT_TOP)))
			return true;
	}
	return false;
}

/* Leaving does not wait its turn. */
static bool run_if_urgent(Browser *browser, const Input *input)
{
	static const char *const urgent[] = { "suspend", "leave", "quit", NULL };
	const CatalogueEntry *entry = entry_for(browser, input);
	if (!entry || !g_strv_contains(urgent, entry->command->name) ||
	    (!(input->key & KEY_CTRL) && may_change_meanings(browser)))
		return false;
	const View *focused = browser_focused_view(browser);
	run_command(browser, entry, "");
	/* What was typed for a pane that has been closed is for no other. */
	if (browser_focused_view(browser) != focused && focused->work)
		dispatch_clear(browser);
	return true;
}

void browser_feed(Browser *browser, Input *input)
{
	const bool is_cancel = input->kind == INPUT_KEY && cancels(input->key);
	if (is_cancel && !browser_is_waiting(browser) && !prompt_is_open(browser->prompt))
		browser_await_work(panes_focused(&browser->panes));
	if (is_cancel && browser_is_waiting(browser)) {
		dispatch_clear(browser);
		list_stop(browser);
		sieve_stop(&browser->search.sieve);
		browser_say(browser, MESSAGE_INFO, "Cancelled");
		input_free(input);
		return;
	}
	if (browser_is_waiting(browser) && run_if_urgent(browser, input)) {
		input_free(input);
		return;
	}
	g_queue_push_tail(&browser->dispatch.queue, input);
	handle_queue(browser);
}

void dispatch_clear(Browser *browser)
{
	wait_end(browser);
	g_clear_pointer(&browser->dispatch.held_line, g_free);
	g_queue_clear_full(&browser->dispatch.queue, (GDestroyNotify)input_free);
}
