#include "formats/ftrace/text_shape.h"

#include "base/value.h"
#include "formats/ftrace/text_line.h"

#define LARGEST_ERRNO 4095

/* Where keys are missing, or differ from the names of the fields in trace.dat. */
static const struct {
	const char *events;
	const char *pattern;
} known_shapes[] = {
	{ "sched_switch", "prev_comm={prev_comm:s} prev_pid={prev_pid:d} prev_prio={prev_prio:d} "
	                  "prev_state={prev_state:S} ==> next_comm={next_comm:s} next_pid={next_pid:d} "
	                  "next_prio={next_prio:d}" },
	{ "sched_switch", "{prev_comm:s}:{prev_pid:d} [{prev_prio:d}] {prev_state:O} ==> "
	                  "{next_comm:s}:{next_pid:d} [{next_prio:d}]" },
	{ "sched_switch", "{prev_comm:s}:{prev_pid:d} [{prev_prio:d}] {prev_state:O} ==> "
	                  "{next_comm:s}:{next_pid:d} [{next_prio:d}] Latency: {latency:s}" },
	{ "sched_wak*", "comm={comm:s} pid={pid:d} prio={prio:d} target_cpu={target_cpu:d}" },
	{ "sched_wak*", "{comm:s}:{pid:d} [{prio:d}] CPU:{target_cpu:d}" },
	{ "sched_wak*", "{comm:s}:{pid:d} [{prio:d}] success={success:d} CPU:{target_cpu:d}" },
	{ "sched_wak*", "{comm:s}:{pid:d} [{prio:d}]<CANT FIND FIELD success> CPU:{target_cpu:d}" },
	{ "sched_process_fork",
	  "comm={parent_comm:s} pid={parent_pid:d} child_comm={child_comm:s} child_pid={child_pid:d}" },
	{ "softirq_*", "vec={vec:d} [action={action:s}]" },
	{ "ipi_e*", "({reason:s})" },
	{ "sys_enter", "NR {id:d} ({args:s})" },
	{ "sys_exit", "NR {id:d} = {ret:d}" },
	{ "sys_exit_*", "{ret:r}" },
	{ "function", "{ip:s} <-{parent_ip:s}" },
	{ "function", "{ip:s}" },
	{ "*_stack", "{caller:s}" },
	{ "tracing_mark_write", "{buf:s}" },
	{ "print", "{ip:s}: {buf:s}" },
	{ "bprint", "{ip:s}: {buf:s}" },
	{ "bputs", "{ip:s}: {buf:s}" },
};

/* As kernels have numbered them since 4.14. Of "D|K", the first tells all that matters. */
static bool take_state(TwBytes *text, TextForm form, uint64_t *state)
{
	static const char letters[] = "SDTtXZPI";
	if (text->length == 0 || !g_ascii_isalpha(text->data[0]))
		return false;
	char letter = text->data[0];
	/* The plugin spells today's numbers with the letters that they had before. */
	if (letter == 'x')
		letter = form == TEXT_OLD_STATE ? 'P' : 'X';
	else if (letter != 'R' && !strchr(letters, letter))
		letter = 'I';
	*state = letter == 'R' ? 0 : UINT64_C(1) << (strchr(letters, letter) - letters);
	text_advance(text, 1);
	while (text->length >= 2 && text->data[0] == '|')
		text_advance(text, 2);
	if (text_take_literal(text, "+") && *state == 0)
		*state = UINT64_C(1) << strlen(letters);
	return true;
}

static bool take_integer(TwBytes *text, TextForm form, TwValue *value)
{
	uint64_t number = 0;
	bool fits = false;
	if (form == TEXT_DECIMAL) {
		const bool is_negative = text_take_literal(text, "-");
		fits = text_take_number(text, 10, &number) && number <= INT64_MAX;
		number = is_negative ? -number : number;
	} else if (form == TEXT_STATE || form == TEXT_OLD_STATE) {
		fits = take_state(text, form, &number);
	} else {
		fits = (text_take_literal(text, "0x") || form == TEXT_HEX) && text_take_number(text, 16, &number);
	}
	/* A 32-bit kernel writes an errno in 32 bits. */
	if (form == TEXT_RESULT && number <= UINT32_MAX && number > UINT32_MAX - LARGEST_ERRNO)
		number |= ~(uint64_t)UINT32_MAX;
	*value = form == TEXT_HEX || form == TEXT_ADDRESS ? tw_value_unsigned(number)
	                                                  : tw_value_signed((int64_t)number);
	return fits;
}

/* A name may hold what follows it, as kworker/0:1 does, so the number after that has a say. */
static bool can_follow(const TextShape *shape, size_t index, TwBytes text)
{
	const TextField *field = &shape->fields[index];
	TwValue unused;
	return field->form == TEXT_STRING ||
	       (take_integer(&text, field->form, &unused) && text_take_literal(&text, field->after));
}

static bool take_string(const TextShape *shape, size_t index, TwBytes *text, TwValue *value)
{
	const char *after = shape->fields[index].after;
	const size_t length = strlen(after);
	if (length > text->length)
		return false;
	const char *end = text->data + text->length;
	const char *found = end - length;
	for (const char *from = text->data; index + 1 < shape->count; from = found + 1) {
		found = memchr(from, *after, (size_t)(end - from));
		if (!found)
			return false;
		TwBytes rest = { found, (size_t)(end - found) };
		if (text_take_literal(&rest, after) && can_follow(shape, index + 1, rest))
			break;
	}
	*value = tw_value_text((TwBytes){ text->data, (size_t)(found - text->data) });
	text_advance(text, value->bytes.length);
	return true;
}

bool text_shape_read(const TextShape *shape, TwBytes body, size_t count, TextValue *values)
{
	while (body.length > 0 && body.data[body.length - 1] == ' ' && shape->count > 0 &&
	       shape->fields[shape->count - 1].form != TEXT_STRING)
		body.length--;
	if (!text_take_literal(&body, shape->opening))
		return false;
	for (size_t i = 0; i < count; i++) {
		const TextField *field = &shape->fields[i];
		const char *start = body.data;
		if (!(field->form == TEXT_STRING ? take_string(shape, i, &body, &values[i].value)
		                                 : take_integer(&body, field->form, &values[i].value)))
			return false;
		values[i].source = (TwBytes){ start, (size_t)(body.data - start) };
		if (!text_take_literal(&body, field->after))
			return false;
	}
	return count < shape->count || body.length == 0;
}

bool text_shape_fits(const TextShape *shape, TwBytes body)
{
	TextValue values[TEXT_MOST_FIELDS];
	return text_shape_read(shape, body, shape->count, values);
}

void text_shape_free(TextShape *shape)
{
	if (!shape)
		return;
	for (size_t i = 0; i < shape->count; i++) {
		g_free(shape->fields[i].name);
		g_free(shape->fields[i].after);
	}
	g_free(shape->opening);
	g_free(shape);
}

static TextShape *compile(const char *pattern)
{
	TextShape *shape = g_new0(TextShape, 1);
	shape->opening = g_strndup(pattern, strcspn(pattern, "{"));
	for (const char *brace = strchr(pattern, '{'); brace; brace = strchr(brace + 1, '{')) {
		const char *colon = strchr(brace, ':');
		const char *after = strchr(brace, '}') + 1;
		shape->fields[shape->count++] =
			(TextField){ g_strndup(brace + 1, (size_t)(colon - brace - 1)), (TextForm)colon[1],
			             g_strndup(after, strcspn(after, "{")) };
	}
	return shape;
}

TextShape *text_shape_new_plain(void)
{
	return compile("{text:s}");
}

/* The next word from `from` on that `sign` follows, or NULL. */
static const char *find_key(const char *text, const char *from, const char *sign)
{
	/* Probes and system calls put strings in quotes. */
	const char *quote = strchr(from, '"');
	for (const char *found = from; (found = strstr(found, sign)); found++) {
		const char *unquote = quote && quote < found ? strchr(quote + 1, '"') : NULL;
		if (unquote) {
			from = unquote + 1;
			found = unquote;
			quote = strchr(from, '"');
			continue;
		}
		const char *key = found;
		while (key > from && (g_ascii_isalnum(key[-1]) || key[-1] == '_'))
			key--;
		if (key < found && !g_ascii_isdigit(*key) && (key == text || key[-1] == ' '))
			return key;
	}
	return NULL;
}

/* Also cuts off what follows a number and is no part of it: a comma, or a unit in brackets. */
static TextForm guess_form(const char *name, TwBytes *value, bool is_call)
{
	const TextForm form = is_call                               ? TEXT_HEX
	                      : g_str_has_prefix(value->data, "0x") ? TEXT_ADDRESS
	                                                            : TEXT_DECIMAL;
	TwBytes rest = *value;
	TwValue unused;
	/* Vendors' kernels add fields to sched_switch. */
	TwBytes arrow = *value;
	if (g_str_equal(name, "prev_state") && take_integer(&arrow, TEXT_STATE, &unused) &&
	    g_str_has_prefix(arrow.data, " ==>")) {
		value->length -= arrow.length;
		return TEXT_STATE;
	}
	const bool is_name = !is_call && (strstr(name, "comm") || g_str_has_suffix(name, "name"));
	/* The kernel prints a pointer as bare digits, which may all happen to be decimal. */
	const bool is_padded = form == TEXT_DECIMAL && value->length >= 8 && value->data[0] == '0';
	if (is_name || is_padded || !take_integer(&rest, form, &unused))
		return TEXT_STRING;
	const size_t length = (size_t)(rest.data - value->data);
	if (rest.length > 0 && !text_take_literal(&rest, " [") && !(rest.length == 1 && rest.data[0] == ','))
		return TEXT_STRING;
	value->length = length;
	return form;
}

static char *unique_name(const TextShape *shape, char *name)
{
	for (size_t i = 0; i < shape->count; i++) {
		if (g_str_equal(shape->fields[i].name, name)) {
			g_autofree char *taken = name;
			return g_strdup_printf("%s_%zu", taken, shape->count);
		}
	}
	return name;
}

/* "a=1 b=two", or for a system call "a: 1, b: 2". What comes before the first key is a field too. */
static TextShape *learn_keys(const char *text, bool is_call)
{
	const char *sign = is_call ? ": " : "=";
	const char *key = find_key(text, text, sign);
	if (!key)
		return *text ? NULL : compile("");
	TextShape *shape = compile(key == text ? "" : "{text:s}");
	char **literal = key == text ? &shape->opening : &shape->fields[0].after;
	g_free(*literal);
	const char *literal_start = key == text ? key : key - 1;
	while (key) {
		const char *sign_start = strstr(key, sign);
		const char *start = sign_start + strlen(sign);
		*literal = g_strndup(literal_start, (size_t)(start - literal_start));
		char *name = unique_name(shape, g_strndup(key, (size_t)(sign_start - key)));
		key = shape->count + 1 < TEXT_MOST_FIELDS && *start ? find_key(text, start, sign) : NULL;
		TwBytes value = { start, key ? (size_t)(key - 1 - start) : strlen(start) };
		value.length -= is_call && key && value.length > 0 && start[value.length - 1] == ',';
		TextField *field = &shape->fields[shape->count++];
		*field = (TextField){ .name = name, .form = guess_form(name, &value, is_call) };
		literal = &field->after;
		literal_start = start + value.length;
	}
	*literal = g_strdup(literal_start);
	return shape;
}

static TextShape *if_it_fits(TextShape *shape, TwBytes body)
{
	if (shape && !text_shape_fits(shape, body))
		g_clear_pointer(&shape, text_shape_free);
	return shape;
}

TextShape *text_shape_learn(const char *event, TwBytes body)
{
	TextShape *shape = NULL;
	for (size_t i = 0; i < G_N_ELEMENTS(known_shapes) && !shape; i++)
		if (g_pattern_match_simple(known_shapes[i].events, event))
			shape = if_it_fits(compile(known_shapes[i].pattern), body);
	if (shape)
		return shape;
	g_autofree char *text = g_strndup(body.data, body.length);
	const bool is_call = g_str_has_prefix(event, "sys_enter_") && strstr(text, ": ");
	return if_it_fits(learn_keys(text, is_call), body);
}
