/* What the browser has to tell the user. */
#include "ui/internal.h"

enum {
	LONGEST_LOG = 10000,
	MOST_NEWS_SHOWN = 3,
	NEWS_LIFETIME_US = 6 * G_TIME_SPAN_SECOND,
};

static void message_free(gpointer data)
{
	Message *message = data;
	g_free(message->text);
	g_free(message);
}

static void add(GPtrArray *list, MessageKind kind, const char *text)
{
	const Message message = { kind, g_strdup(text), 0 };
	g_ptr_array_add(list, g_memdup2(&message, sizeof message));
}

void messages_start(Messages *messages)
{
	messages->showing = g_ptr_array_new_with_free_func(message_free);
	messages->log = g_ptr_array_new_with_free_func(message_free);
}

void messages_clear(Messages *messages)
{
	g_ptr_array_unref(messages->showing);
	g_ptr_array_unref(messages->log);
}

void messages_dismiss(Messages *messages)
{
	for (guint i = messages->showing->len; i-- > 0;) {
		const Message *message = messages->showing->pdata[i];
		if (messages->were_drawn || message->kind != MESSAGE_WARNING)
			g_ptr_array_remove_index(messages->showing, i);
	}
}

void browser_say(Browser *browser, MessageKind kind, const char *format, ...)
{
	Messages *messages = &browser->messages;
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	add(messages->showing, kind, text);
	messages->were_drawn = false;
	if (kind != MESSAGE_INFO && messages->log->len < LONGEST_LOG)
		add(messages->log, kind, text);
}

void messages_tell_news(Browser *browser, const char *text)
{
	Messages *messages = &browser->messages;
	const GPtrArray *showing = messages->showing;
	if (showing->len > 0 && g_str_equal(((const Message *)showing->pdata[showing->len - 1])->text, text))
		return;
	if (messages->showing->len >= MOST_NEWS_SHOWN)
		g_ptr_array_remove_index(messages->showing, 0);
	if (messages->log->len == LONGEST_LOG)
		g_ptr_array_remove_index(messages->log, 0);
	browser_say(browser, MESSAGE_WARNING, "%s", text);
	((Message *)showing->pdata[showing->len - 1])->expiry = g_get_monotonic_time() + NEWS_LIFETIME_US;
}

bool messages_expire(Messages *messages, int64_t now)
{
	const guint count = messages->showing->len;
	for (guint i = count; i-- > 0;) {
		const Message *message = messages->showing->pdata[i];
		if (message->expiry && now >= message->expiry)
			g_ptr_array_remove_index(messages->showing, i);
	}
	return messages->showing->len < count;
}

const GPtrArray *browser_log(const Browser *browser)
{
	return browser->messages.log;
}

Role message_role(const Message *message)
{
	static const Role roles[] = {
		[MESSAGE_INFO] = ROLE_MESSAGE, [MESSAGE_WARNING] = ROLE_WARNING, [MESSAGE_ERROR] = ROLE_ERROR
	};
	return roles[message->kind];
}
