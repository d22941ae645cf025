#include "formats/ftrace/text_line.h"

#include <string.h>

#include "base/digits.h"

enum {
	/* With the name of a buffer instance before it. */
	WIDEST_TASK_COLUMN = 96,
	MOST_CPUS = 8192,
	MOST_FLAGS = 8,
	FLAG_IRQS_OFF = 0x01,
	FLAG_NEEDS_RESCHEDULING = 0x04,
	FLAG_IN_IRQ = 0x08,
	FLAG_IN_SOFTIRQ = 0x10,
	FLAG_IN_NMI = 0x40,
};

bool text_take_literal(TwBytes *text, const char *literal)
{
	size_t length = 0;
	for (; literal[length]; length++)
		if (length == text->length || text->data[length] != literal[length])
			return false;
	text_advance(text, length);
	return true;
}

bool text_take_number(TwBytes *text, unsigned base, uint64_t *number)
{
	uint64_t value = 0;
	size_t length = 0;
	for (; length < text->length; length++) {
		unsigned digit = (unsigned)(text->data[length] - '0');
		if (digit > 9 && base == 16)
			digit = (unsigned)g_ascii_xdigit_value(text->data[length]);
		if (digit >= base)
			break;
		if (__builtin_mul_overflow(value, base, &value) || __builtin_add_overflow(value, digit, &value))
			return false;
	}
	*number = value;
	text_advance(text, length);
	return length > 0;
}

TwBytes text_take_line(TwBytes *text)
{
	const char *end = memchr(text->data, '\n', text->length);
	TwBytes line = { text->data, end ? (size_t)(end - text->data) : text->length };
	text_advance(text, line.length + (end != NULL));
	while (line.length > 0 && line.data[line.length - 1] == '\r')
		line.length--;
	return line;
}

static bool take_run(TwBytes *text, char character)
{
	size_t length = 0;
	while (length < text->length && text->data[length] == character)
		length++;
	text_advance(text, length);
	return length > 0;
}

static bool take_id(TwBytes *text, int32_t *id)
{
	uint64_t number = 0;
	const bool is_id = text_take_number(text, 10, &number) && number <= INT32_MAX;
	*id = (int32_t)number;
	return is_id;
}

/* Such as "dNh1.". */
static void take_flags(TwBytes *text, TextColumns *columns)
{
	const char *end = memchr(text->data, ' ', MIN(text->length, MOST_FLAGS + 1));
	const char *flags = text->data;
	columns->has_flags = end && end - flags >= 3 && !g_ascii_isdigit(*flags);
	if (!columns->has_flags)
		return;
	/* Real-time kernels had a column for lazy rescheduling before that of interrupts. */
	const char context = flags[end - flags > 3 && strchr("hHszZ", flags[3]) ? 3 : 2];
	columns->flags = (flags[0] == 'd' || flags[0] == 'D' ? FLAG_IRQS_OFF : 0) |
	                 (strchr("NnBb", flags[1]) ? FLAG_NEEDS_RESCHEDULING : 0) |
	                 (strchr("hHZ", context) ? FLAG_IN_IRQ : 0) |
	                 (strchr("sH", context) ? FLAG_IN_SOFTIRQ : 0) |
	                 (strchr("zZ", context) ? FLAG_IN_NMI : 0);
	text_advance(text, (size_t)(end - flags));
}

static bool take_time(TwBytes *text, TextColumns *columns)
{
	uint64_t whole = 0;
	if (!text_take_number(text, 10, &whole) || whole > INT64_MAX / 2)
		return false;
	columns->time = (TwTime)whole;
	if (text_take_literal(text, "us")) {
		/* The latency format: a mark tells how long it is until the next line. */
		if (whole > INT64_MAX / 2000 || text->length == 0 || !strchr(" +!#*@$", text->data[0]))
			return false;
		text_advance(text, 1);
		columns->decimals = 6;
		columns->time *= 1000;
	} else if (text_take_literal(text, ".")) {
		const char *first = text->data;
		uint64_t fraction = 0;
		if (!text_take_number(text, 10, &fraction) || text->data - first > 9 || whole > UINT32_MAX)
			return false;
		columns->decimals = (unsigned)(text->data - first);
		columns->time = (TwTime)(whole * TW_SECOND + fraction * tw_powers_of_ten[9 - columns->decimals]);
	}
	return text_take_literal(text, ":");
}

/* The "(+267511) " of trace-cmd's --ts-diff. */
static void skip_difference(TwBytes *text)
{
	TwBytes rest = *text;
	uint64_t unused = 0;
	if (text_take_literal(&rest, "(+") && text_take_number(&rest, 10, &unused) &&
	    text_take_literal(&rest, ")") && take_run(&rest, ' '))
		*text = rest;
}

/* "384 (  380) [003] d..2. 47.638028: ", or with -l "384 3d..2. 47.638028: ". */
static bool read_after_task(TwBytes text, TextColumns *columns)
{
	*columns = (TextColumns){ .pid = -1 };
	if (!take_id(&text, &columns->tid) || !take_run(&text, ' '))
		return false;
	columns->has_pid = text_take_literal(&text, "(");
	if (columns->has_pid) {
		take_run(&text, ' ');
		if (!(take_run(&text, '-') || take_id(&text, &columns->pid)) || !text_take_literal(&text, ")"))
			return false;
		take_run(&text, ' ');
	}
	const bool is_bracketed = text_take_literal(&text, "[");
	int32_t cpu = 0;
	if (!take_id(&text, &cpu) || cpu >= MOST_CPUS || (is_bracketed && !text_take_literal(&text, "]")))
		return false;
	columns->cpu = (uint32_t)cpu;
	if (is_bracketed)
		take_run(&text, ' ');
	take_flags(&text, columns);
	take_run(&text, ' ');
	if (!(is_bracketed || columns->has_flags) || !take_time(&text, columns))
		return false;
	take_run(&text, ' ');
	skip_difference(&text);
	columns->rest = text;
	return true;
}

static TwBytes trim_task(TwBytes task)
{
	/* trace-cmd puts "instance: " before the column. */
	const bool is_wide = task.length > TEXT_LONGEST_TASK;
	take_run(&task, ' ');
	const char *space = is_wide ? memchr(task.data, ' ', task.length) : NULL;
	if (space && space[-1] == ':')
		text_advance(&task, (size_t)(space - task.data));
	take_run(&task, ' ');
	text_take_literal(&task, "<...>");
	return task;
}

bool text_read_columns(TwBytes text, TextColumns *columns)
{
	for (size_t dash = 0; dash < MIN(text.length, WIDEST_TASK_COLUMN) && text.data[dash] != '\n'; dash++) {
		if (text.data[dash] == '-' &&
		    read_after_task((TwBytes){ text.data + dash + 1, text.length - dash - 1 }, columns)) {
			columns->task = trim_task((TwBytes){ text.data, dash });
			return true;
		}
	}
	return false;
}

/* The kernel writes "CPU:1 [LOST 5 EVENTS]", and trace-cmd "CPU:1 [5 EVENTS DROPPED]". */
static bool read_loss(TwBytes line, TextEntry *entry)
{
	const char *start = memmem(line.data, MIN(line.length, WIDEST_TASK_COLUMN), "CPU:", 4);
	if (!start)
		return false;
	text_advance(&line, (size_t)(start + 4 - line.data));
	int32_t cpu = 0;
	if (!take_id(&line, &cpu) || cpu >= MOST_CPUS || !text_take_literal(&line, " ["))
		return false;
	entry->columns.cpu = (uint32_t)cpu;
	entry->lost = 0;
	text_take_literal(&line, "LOST ");
	text_take_number(&line, 10, &entry->lost);
	take_run(&line, ' ');
	return text_take_literal(&line, "EVENTS");
}

static bool is_comment(TwBytes line)
{
	take_run(&line, ' ');
	return line.length == 0 || line.data[0] == '#' || text_take_literal(&line, "cpus=");
}

static TextEntryKind classify(TwBytes line, TextEntry *entry)
{
	if (line.length > 0 && line.data[0] != '#' && text_read_columns(line, &entry->columns))
		return TEXT_EVENT;
	if (is_comment(line))
		return TEXT_COMMENT;
	return read_loss(line, entry) ? TEXT_LOSS : TEXT_STRAY;
}

static void set_name(TextEntry *entry, const char *prefix, TwBytes name)
{
	*(char *)mempcpy(stpcpy(entry->name, prefix), name.data, name.length) = '\0';
}

static bool is_all_digits(TwBytes word)
{
	while (word.length > 0 && g_ascii_isdigit(word.data[0]))
		text_advance(&word, 1);
	return word.length == 0;
}

/* The kernel writes system calls and functions without their events' names. */
static void read_name(TextEntry *entry)
{
	TwBytes body = entry->columns.rest;
	TwBytes word = { body.data, 0 };
	while (word.length < MIN(body.length, TEXT_LONGEST_NAME) &&
	       (g_ascii_isalnum(word.data[word.length]) || word.data[word.length] == '_' ||
	        word.data[word.length] == '.'))
		word.length++;
	text_advance(&body, word.length);
	TwBytes call = word;
	const bool is_call = text_take_literal(&call, "sys_");
	/* A name may start with a digit, as 9p_client_req does, but the wakeup tracers write a thread's id. */
	const bool is_named = !is_all_digits(word);
	if (is_named && text_take_literal(&body, ":")) {
		set_name(entry, "", word);
		take_run(&body, ' ');
	} else if (is_call && text_take_literal(&body, "(")) {
		set_name(entry, "sys_enter_", call);
		body.length -= body.length > 0 && body.data[body.length - 1] == ')';
	} else if (is_call && text_take_literal(&body, " -> ")) {
		set_name(entry, "sys_exit_", call);
	} else {
		body = entry->columns.rest;
		const char *name = "text";
		if (text_take_literal(&body, "<stack trace>"))
			name = "kernel_stack";
		else if (text_take_literal(&body, "<user stack trace>"))
			name = "user_stack";
		else if (word.length == body.length || memmem(body.data, body.length, " <-", 3))
			name = "function";
		g_strlcpy(entry->name, name, sizeof entry->name);
	}
	entry->body = body;
}

static bool may_have_more_lines(const TextEntry *entry)
{
	static const char *const names[] = {
		"kernel_stack", "user_stack", "tracing_mark_write", "print", "bprint", "bputs", NULL
	};
	return strchr("kutpb", entry->name[0]) && g_strv_contains(names, entry->name);
}

static void take_more_lines(TwBytes *text, TextEntry *entry)
{
	TextEntry next;
	for (TwBytes rest = *text; rest.length > 0; *text = rest) {
		const TwBytes line = text_take_line(&rest);
		if (classify(line, &next) != TEXT_STRAY)
			break;
		if (entry->body.length == 0)
			entry->body.data = line.data;
		entry->body.length = (size_t)(line.data + line.length - entry->body.data);
		entry->whole.length = (size_t)(line.data + line.length - entry->whole.data);
		entry->lines++;
	}
}

bool text_take_entry(TwBytes *text, TextEntry *entry)
{
	if (text->length == 0)
		return false;
	text_take_literal(text, "\xef\xbb\xbf");
	entry->whole = text_take_line(text);
	entry->lines = 1;
	entry->kind = classify(entry->whole, entry);
	if (entry->kind != TEXT_EVENT)
		return true;
	entry->is_unended = text->data == entry->whole.data + entry->whole.length;
	read_name(entry);
	if (may_have_more_lines(entry))
		take_more_lines(text, entry);
	return true;
}
