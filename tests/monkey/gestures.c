#include "tests/monkey/gestures.h"

#include "tests/monkey/journal.h"
#include "tests/monkey/phrases.h"
#include "ui/internal.h"

static void feed(Hands *hands, Input input)
{
	hands->inputs++;
	browser_feed(hands->browser, g_memdup2(&input, sizeof input));
}

static void press(Hands *hands, Key key)
{
	g_autoptr(GString) name = g_string_new(NULL);
	key_append_name(name, key);
	journal_note("key %s in %s", name->str,
	             prompt_is_open(hands->browser->prompt) ? "the prompt"
	                                                    : browser_focused_view(hands->browser)->type->name);
	feed(hands, (Input){ .kind = INPUT_KEY, .key = key });
}

/* Takes over `text`. */
static void paste(Hands *hands, char *text)
{
	journal_note("paste %s", text);
	feed(hands, (Input){ .kind = INPUT_PASTE, .paste = text });
}

static void press_chord(Hands *hands, Chord chord)
{
	for (size_t i = 0; i < chord.length; i++)
		press(hands, chord.keys[i]);
}

static void press_bound_key(Hands *hands)
{
	const GPtrArray *bindings = browser_keymap(hands->browser)->bindings;
	const ViewType *focused = browser_focused_view(hands->browser)->type;
	const Binding *binding = NULL;
	while (!binding || (binding->view && binding->view != focused))
		binding = bindings->pdata[roll(hands->random, bindings->len)];
	for (int repeats = roll(hands->random, 20) ? 1 : 12; repeats > 0; repeats--)
		press_chord(hands, binding->chord);
}

/* Most keys lead out of a pane, so without these little would happen within one. */
static void press_local_key(Hands *hands)
{
	static const Key common[] = { KEY_DOWN, KEY_DOWN, KEY_UP,      KEY_LEFT,      KEY_RIGHT, KEY_ENTER,
		                          KEY_HOME, KEY_END,  KEY_PAGE_UP, KEY_PAGE_DOWN, KEY_TAB };
	const GPtrArray *bindings = browser_keymap(hands->browser)->bindings;
	const ViewType *focused = browser_focused_view(hands->browser)->type;
	for (int tries = 40; tries > 0; tries--) {
		const Binding *binding = bindings->pdata[roll(hands->random, bindings->len)];
		if (binding->view == focused) {
			press_chord(hands, binding->chord);
			return;
		}
	}
	press(hands, PICK(hands->random, common));
}

static void edit_line(Hands *hands)
{
	static const Key keys[] = { KEY_TAB,
		                        KEY_TAB,
		                        KEY_TAB,
		                        KEY_SHIFT | KEY_TAB,
		                        KEY_UP,
		                        KEY_DOWN,
		                        KEY_LEFT,
		                        KEY_RIGHT,
		                        KEY_HOME,
		                        KEY_END,
		                        KEY_BACKSPACE,
		                        KEY_DELETE,
		                        KEY_CTRL | 'w',
		                        KEY_CTRL | 'u',
		                        KEY_CTRL | 'k',
		                        KEY_CTRL | 'y',
		                        KEY_ALT | 'b',
		                        KEY_ALT | 'f',
		                        ' ',
		                        '"',
		                        's',
		                        0x301,
		                        0x65e5 };
	press(hands, PICK(hands->random, keys));
}

static void answer_prompt(Hands *hands)
{
	static const char *const shapes[] = { "NAME", "NAME", "EXPR", "TIME", "KEY VALUE" };
	const int choice = roll(hands->random, 10);
	if (choice < 3) {
		edit_line(hands);
	} else if (choice < 6) {
		press(hands, KEY_ESCAPE);
	} else {
		if (choice < 9)
			paste(hands, phrase_for(hands->random, hands->browser, PICK(hands->random, shapes)));
		press(hands, KEY_ENTER);
	}
}

static char *choose_argument(Hands *hands, const CatalogueEntry *entry)
{
	const Command *command = entry->command;
	g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(g_free);
	if (command->complete && roll(hands->random, 2)) {
		const Call call = dispatch_call(hands->browser, entry, "");
		command->complete(&call, candidates);
	}
	if (candidates->len > 0)
		return g_utf8_make_valid(candidates->pdata[roll(hands->random, candidates->len)], -1);
	return command->argument ? phrase_for(hands->random, hands->browser, command->argument) : g_strdup("");
}

static void run_command(Hands *hands)
{
	const GArray *entries = browser_catalogue(hands->browser)->entries;
	const Binding *prompt = keymap_find_command(browser_keymap(hands->browser),
	                                            browser_focused_view(hands->browser)->type, "prompt");
	/* Keys reach most of those that take no argument. */
	const CatalogueEntry *entry = NULL;
	while (!entry || (!entry->command->argument && roll(hands->random, 6)))
		entry = &g_array_index(entries, CatalogueEntry, roll(hands->random, entries->len));
	g_autofree char *argument = choose_argument(hands, entry);
	press_chord(hands, prompt->chord);
	paste(hands, g_strconcat(entry->command->name, " ", argument, NULL));
	if (roll(hands->random, 8))
		press(hands, KEY_ENTER);
}

static void paste_anything(Hands *hands)
{
	paste(hands, roll(hands->random, 2) ? phrase_hostile(hands->random)
	                                    : phrase_for(hands->random, hands->browser, "TIME"));
}

static void send_junk(Hands *hands)
{
	static const char sequence_bytes[] = "\033\033\033[[[O<;;0123456789~MmABZ";
	g_autoptr(GByteArray) bytes = g_byte_array_new();
	const bool is_like_a_sequence = roll(hands->random, 2);
	for (int count = 1 + roll(hands->random, 10); count > 0; count--) {
		const uint8_t byte =
			(uint8_t)(is_like_a_sequence ? PICK(hands->random, sequence_bytes) : roll(hands->random, 256));
		g_byte_array_append(bytes, &byte, 1);
	}
	for (Input *input; (input = input_decode(bytes, true)); g_free(input)) {
		if (input->kind == INPUT_KEY) {
			press(hands, input->key);
		} else {
			journal_note("junk that reads as a paste, or the mouse at %d,%d", input->mouse.x, input->mouse.y);
			feed(hands, *input);
		}
	}
}

/* A terminal reports places beyond its edges during a drag, and for a moment after it shrinks. */
static Mouse somewhere(Hands *hands)
{
	Mouse mouse = { .x = roll(hands->random, hands->width + 2) - 1 };
	mouse.y = roll(hands->random, hands->height + 2) - 1;
	mouse.control = roll(hands->random, 6) == 0;
	if (roll(hands->random, 30) == 0)
		*(roll(hands->random, 2) ? &mouse.x : &mouse.y) = 99999;
	return mouse;
}

static void report(Hands *hands, MouseAction action, Mouse mouse)
{
	static const char *const names[] = {
		[MOUSE_PRESS] = "press",     [MOUSE_DOUBLE_CLICK] = "double click", [MOUSE_DRAG] = "drag",
		[MOUSE_RELEASE] = "release", [MOUSE_WHEEL_UP] = "wheel up",         [MOUSE_WHEEL_DOWN] = "wheel down",
	};
	journal_note("%s at %d,%d%s", names[action], mouse.x, mouse.y, mouse.control ? " with Ctrl" : "");
	mouse.action = action;
	feed(hands, (Input){ .kind = INPUT_MOUSE, .mouse = mouse });
}

static void click(Hands *hands)
{
	const Mouse mouse = somewhere(hands);
	report(hands, MOUSE_PRESS, mouse);
	if (roll(hands->random, 3) == 0)
		report(hands, MOUSE_DOUBLE_CLICK, mouse);
	/* Sometimes the button stays down while other things happen. */
	if (roll(hands->random, 4))
		report(hands, MOUSE_RELEASE, mouse);
}

static void drag(Hands *hands)
{
	if (roll(hands->random, 4))
		report(hands, MOUSE_PRESS, somewhere(hands));
	report(hands, MOUSE_DRAG, somewhere(hands));
	if (roll(hands->random, 4))
		report(hands, MOUSE_RELEASE, somewhere(hands));
}

static void turn_wheel(Hands *hands)
{
	const Mouse mouse = somewhere(hands);
	const MouseAction action = roll(hands->random, 2) ? MOUSE_WHEEL_UP : MOUSE_WHEEL_DOWN;
	for (int notches = roll(hands->random, 20) ? 1 : 40; notches > 0; notches--)
		report(hands, action, mouse);
}

void gesture_resize(Hands *hands)
{
	static const int widest[] = { 4, 40, 100, 140, 300 };
	static const int tallest[] = { 4, 12, 30, 40, 80 };
	hands->width = 1 + roll(hands->random, PICK(hands->random, widest));
	hands->height = 1 + roll(hands->random, PICK(hands->random, tallest));
	if (roll(hands->random, 2)) {
		const bool is_large = roll(hands->random, 8) == 0;
		hands->width = is_large ? 300 : 80 + roll(hands->random, 2) * 40;
		hands->height = is_large ? 80 : 24;
	}
	journal_note("resize to %dx%d", hands->width, hands->height);
	hands->inputs++;
	browser_resize(hands->browser, hands->width, hands->height);
}

void gesture_make(Hands *hands)
{
	static const struct {
		int percent;
		void (*make)(Hands *hands);
	} gestures[] = {
		{ 38, press_bound_key },
		{ 23, press_local_key },
		{ 15, run_command },
		{ 8, click },
		{ 4, drag },
		{ 4, turn_wheel },
		{ 5, gesture_resize },
		{ 2, send_junk },
		{ 1, paste_anything },
	};
	if (prompt_is_open(hands->browser->prompt) && roll(hands->random, 8)) {
		answer_prompt(hands);
		return;
	}
	size_t i = 0;
	for (int rest = roll(hands->random, 100); rest >= gestures[i].percent; i++)
		rest -= gestures[i].percent;
	gestures[i].make(hands);
}
