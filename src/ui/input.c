/* Decodes the escape sequences of xterm and its kin, rxvt and the Linux console. */
#include "ui/input.h"

#include <string.h>

#define PASTE_BEGIN "\033[200~"
#define PASTE_END "\033[201~"
#define BACKGROUND_BEGIN "\033]11;"

enum {
	ESCAPE = 0x1b,
	INCOMPLETE = 0, /* What a decoder returns in place of the number of bytes that it used. */
	MOST_PARAMETERS = 3,
	LARGEST_PARAMETER = 100000,
	LONGEST_COLOUR = 32,
};

static bool starts_with(TwBytes bytes, const char *prefix)
{
	return bytes.length >= strlen(prefix) && memcmp(bytes.data, prefix, strlen(prefix)) == 0;
}

static Key control_key(uint8_t byte)
{
	switch (byte) {
	case '\r':
	case '\n':
		return KEY_ENTER;
	case '\t':
		return KEY_TAB;
	case '\b':
	case 0x7f:
		return KEY_BACKSPACE;
	case 0:
		return KEY_CTRL | ' ';
	default:
		return KEY_CTRL | (Key)g_ascii_tolower((char)(byte + '@'));
	}
}

static size_t decode_character(TwBytes bytes, Input *input)
{
	const uint8_t first = (uint8_t)bytes.data[0];
	if (first < ' ' || first == 0x7f) {
		input->key = control_key(first);
		return 1;
	}
	const size_t length = (size_t)g_utf8_skip[first];
	const gunichar character = g_utf8_get_char_validated(bytes.data, (gssize)MIN(length, bytes.length));
	if (character == (gunichar)-2 && bytes.length < length)
		return INCOMPLETE;
	if (!g_unichar_validate(character))
		return 1;
	input->key = g_unichar_iscntrl(character) ? KEY_NONE : character;
	return length;
}

static Key lettered_key(char letter)
{
	static const char letters[] = "ABCDHFZPQRS";
	static const Key keys[] = { KEY_UP,     KEY_DOWN,   KEY_RIGHT,           KEY_LEFT,
		                        KEY_HOME,   KEY_END,    KEY_SHIFT | KEY_TAB, KEY_F1,
		                        KEY_F1 + 1, KEY_F1 + 2, KEY_F1 + 3 };
	const char *found = letter ? strchr(letters, letter) : NULL;
	return found ? keys[found - letters] : KEY_NONE;
}

static Key numbered_key(int number)
{
	static const Key keys[] = {
		[1] = KEY_HOME,      [2] = KEY_INSERT,  [3] = KEY_DELETE,  [4] = KEY_END,      [5] = KEY_PAGE_UP,
		[6] = KEY_PAGE_DOWN, [7] = KEY_HOME,    [8] = KEY_END,     [11] = KEY_F1,      [12] = KEY_F1 + 1,
		[13] = KEY_F1 + 2,   [14] = KEY_F1 + 3, [15] = KEY_F1 + 4, [17] = KEY_F1 + 5,  [18] = KEY_F1 + 6,
		[19] = KEY_F1 + 7,   [20] = KEY_F1 + 8, [21] = KEY_F1 + 9, [23] = KEY_F1 + 10, [24] = KEY_F1 + 11,
	};
	return (size_t)number < G_N_ELEMENTS(keys) ? keys[number] : KEY_NONE;
}

static Key with_modifiers(Key key, int parameter)
{
	const int bits = MAX(parameter - 1, 0);
	if (key == KEY_NONE)
		return KEY_NONE;
	return key | (bits & 1 ? KEY_SHIFT : 0) | (bits & 2 ? KEY_ALT : 0) | (bits & 4 ? KEY_CTRL : 0);
}

static void report_mouse(Input *input, int code, int column, int row, bool released)
{
	enum {
		BUTTON = 3,
		CONTROL = 16,
		MOTION = 32,
		WHEEL = 64,
		EXTRA_BUTTON = 128
	};
	Mouse mouse = { .x = column - 1, .y = row - 1, .control = code & CONTROL };
	const int button = code & BUTTON;
	if (code & EXTRA_BUTTON || button > (code & WHEEL ? 1 : 0))
		return;
	if (code & WHEEL)
		mouse.action = button == 0 ? MOUSE_WHEEL_UP : MOUSE_WHEEL_DOWN;
	else if (released)
		mouse.action = MOUSE_RELEASE;
	else
		mouse.action = code & MOTION ? MOUSE_DRAG : MOUSE_PRESS;
	*input = (Input){ .kind = INPUT_MOUSE, .mouse = mouse };
}

/* The report of terminals that lack the numeric one: three bytes, each 32 too high. */
static size_t decode_byte_mouse(TwBytes bytes, Input *input)
{
	if (bytes.length < 6)
		return INCOMPLETE;
	const uint8_t *report = (const uint8_t *)bytes.data + 3;
	const int code = report[0] - ' ';
	const bool released = code == 3;
	report_mouse(input, released ? 0 : code, report[1] - ' ', report[2] - ' ', released);
	return 6;
}

static size_t decode_paste(TwBytes bytes, bool timed_out, Input *input)
{
	const char *text = bytes.data + strlen(PASTE_BEGIN);
	const size_t rest = bytes.length - strlen(PASTE_BEGIN);
	const char *end = memmem(text, rest, PASTE_END, strlen(PASTE_END));
	if (!end && !timed_out)
		return INCOMPLETE;
	input->kind = INPUT_PASTE;
	input->paste = g_utf8_make_valid(text, end ? end - text : (gssize)rest);
	return end ? (size_t)(end - bytes.data) + strlen(PASTE_END) : bytes.length;
}

/* "rgb:RED/GREEN/BLUE", each of one to four hexadecimal digits. */
static bool is_light_colour(const char *colour)
{
	static const double weights[] = { 0.3, 0.6, 0.1 };
	g_auto(GStrv) parts = g_strsplit_set(colour, ":/", -1);
	double brightness = 0;
	for (size_t i = 0; i < G_N_ELEMENTS(weights) && g_strv_length(parts) > G_N_ELEMENTS(weights); i++)
		brightness += weights[i] * MAX(g_ascii_xdigit_value(parts[i + 1][0]), 0) / 15;
	return brightness > 0.5;
}

/* It ends with a bell, or with ESC and a backslash. */
static size_t decode_background(TwBytes bytes, Input *input)
{
	const size_t begin = strlen(BACKGROUND_BEGIN);
	size_t end = begin;
	while (end < bytes.length && end < begin + LONGEST_COLOUR && g_ascii_isgraph(bytes.data[end]))
		end++;
	if (end >= bytes.length || (bytes.data[end] == ESCAPE && end + 1 == bytes.length))
		return INCOMPLETE;
	g_autofree char *colour = g_strndup(bytes.data + begin, end - begin);
	*input = (Input){ .kind = INPUT_BACKGROUND, .is_light = is_light_colour(colour) };
	if (bytes.data[end] == ESCAPE && bytes.data[end + 1] == '\\')
		return end + 2;
	return bytes.data[end] == '\a' ? end + 1 : end;
}

/* ESC [ or ESC O, then numbers between semicolons, then one final character. */
static size_t decode_sequence(TwBytes bytes, Input *input)
{
	int parameters[MOST_PARAMETERS] = { 0 };
	size_t count = 0;
	size_t at = 2;
	for (; at < bytes.length && bytes.data[at] >= '0' && bytes.data[at] <= '?'; at++) {
		if (bytes.data[at] == ';')
			count++;
		else if (g_ascii_isdigit(bytes.data[at]) && count < MOST_PARAMETERS)
			parameters[count] = MIN(parameters[count] * 10 + bytes.data[at] - '0', LARGEST_PARAMETER);
	}
	if (at == bytes.length)
		return INCOMPLETE;
	const char final = bytes.data[at];
	if (bytes.data[2] == '<')
		report_mouse(input, parameters[0], parameters[1], parameters[2], final == 'm');
	else if (bytes.data[1] == 'O' && final == 'M')
		input->key = KEY_ENTER;
	else
		input->key =
			with_modifiers(final == '~' ? numbered_key(parameters[0]) : lettered_key(final), parameters[1]);
	return final == ESCAPE ? at : at + 1;
}

static size_t decode_console_function_key(TwBytes bytes, Input *input)
{
	if (bytes.length < 4)
		return INCOMPLETE;
	if (bytes.data[3] >= 'A' && bytes.data[3] <= 'E')
		input->key = KEY_F1 + (Key)(bytes.data[3] - 'A');
	return 4;
}

static size_t decode_alt(TwBytes bytes, Input *input)
{
	const size_t used = decode_character((TwBytes){ bytes.data + 1, bytes.length - 1 }, input);
	if (input->key != KEY_NONE)
		input->key |= KEY_ALT;
	return used == INCOMPLETE ? INCOMPLETE : used + 1;
}

/* Leaves a key of KEY_NONE for bytes that mean nothing to us. */
static size_t decode(TwBytes bytes, bool timed_out, Input *input)
{
	if (bytes.data[0] != ESCAPE)
		return decode_character(bytes, input);
	if (bytes.length == 1 && !timed_out)
		return INCOMPLETE;
	if (bytes.length == 1 || bytes.data[1] == ESCAPE) {
		input->key = KEY_ESCAPE;
		return 1;
	}
	if (starts_with(bytes, PASTE_BEGIN))
		return decode_paste(bytes, timed_out, input);
	if (starts_with(bytes, BACKGROUND_BEGIN))
		return decode_background(bytes, input);
	if (!timed_out && bytes.length < strlen(BACKGROUND_BEGIN) &&
	    memcmp(bytes.data, BACKGROUND_BEGIN, bytes.length) == 0)
		return INCOMPLETE;
	if (starts_with(bytes, "\033[M"))
		return decode_byte_mouse(bytes, input);
	if (starts_with(bytes, "\033[["))
		return decode_console_function_key(bytes, input);
	if ((bytes.data[1] == '[' || bytes.data[1] == 'O') && !(bytes.length == 2 && timed_out))
		return decode_sequence(bytes, input);
	return decode_alt(bytes, input);
}

static TwBytes bytes_of(const GByteArray *array)
{
	return (TwBytes){ (const char *)array->data, array->len };
}

Input *input_decode(GByteArray *bytes, bool timed_out)
{
	while (bytes->len > 0) {
		Input input = { .kind = INPUT_KEY };
		const size_t used = decode(bytes_of(bytes), timed_out, &input);
		if (used == INCOMPLETE && !timed_out)
			return NULL;
		g_byte_array_remove_range(bytes, 0, used == INCOMPLETE ? bytes->len : (guint)used);
		if (input.kind != INPUT_KEY || input.key != KEY_NONE)
			return g_memdup2(&input, sizeof input);
	}
	return NULL;
}

bool input_is_pasting(const GByteArray *bytes)
{
	return starts_with(bytes_of(bytes), PASTE_BEGIN);
}

void input_free(Input *input)
{
	if (input)
		g_free(input->paste);
	g_free(input);
}
