/* Registering formats, and giving each file to the one that it is in. */
#include <string.h>

#include "base/text.h"
#include "formats/custom/custom.h"
#include "formats/custom/format.h"

#define HEAD_BYTES 4096

/* Of TwCustomFormat. None is ever changed or removed. */
static GPtrArray *registered;
static GMutex lock;

TwCustomFormat *tw_custom_format_new(const char *name, const char *summary, TwFormatOpenFunc open,
                                     TwFormatReadFunc read, void *data)
{
	TwCustomFormat *format = g_new(TwCustomFormat, 1);
	*format = (TwCustomFormat){ .name = g_strdup(name ? name : ""),
		                        .summary = g_strdup(summary ? summary : ""),
		                        .open = open,
		                        .read = read,
		                        .data = data };
	return format;
}

void tw_custom_format_free(TwCustomFormat *format)
{
	if (!format)
		return;
	g_free(format->name);
	g_free(format->summary);
	g_free(format);
}

void tw_custom_format_set_recognise(TwCustomFormat *format, TwFormatRecogniseFunc recognise)
{
	format->recognise = recognise;
}

void tw_custom_format_set_find(TwCustomFormat *format, TwFormatFindFunc find)
{
	format->find = find;
}

/* NULL beyond the last. */
static const TwCustomFormat *format_at(guint index)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
	return registered && index < registered->len ? registered->pdata[index] : NULL;
}

static const TwCustomFormat *format_named(const char *name)
{
	const TwCustomFormat *format = NULL;
	for (guint i = 0; name && (format = format_at(i)) && !g_str_equal(format->name, name);)
		i++;
	return format;
}

bool custom_format_is_registered(const char *name)
{
	return format_named(name) != NULL;
}

static bool check_name(const char *name, GError **error)
{
	if (!*name || name[strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_.")])
		return tw_fail(error, TW_ERROR_USAGE,
		               "'%s' cannot name a format: use letters, digits, '-', '_' and '.'", name);
	g_autoptr(GPtrArray) infos = tw_formats_list(error);
	for (guint i = 0; infos && i < infos->len; i++)
		if (g_str_equal(((const TwFormatInfo *)infos->pdata[i])->name, name))
			return tw_fail(error, TW_ERROR_USAGE, "there is already a format named '%s'", name);
	return infos != NULL;
}

bool tw_custom_format_register(const TwCustomFormat *format, GError **error)
{
	/* Two threads must not both find a name free. */
	static GMutex registering;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) turn = g_mutex_locker_new(&registering);
	if (!check_name(format->name, error))
		return false;
	if (!format->open || !format->read)
		return tw_fail(error, TW_ERROR_USAGE, "the format '%s' needs callbacks to open and to read",
		               format->name);
	TwCustomFormat *copy = g_memdup2(format, sizeof *format);
	copy->name = g_strdup(format->name);
	copy->summary = g_strdup(format->summary);
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
	if (!registered)
		registered = g_ptr_array_new();
	g_ptr_array_add(registered, copy);
	return true;
}

static bool list_variants(GPtrArray *infos, G_GNUC_UNUSED GError **error)
{
	const TwCustomFormat *format = NULL;
	for (guint i = 0; (format = format_at(i)); i++)
		tw_format_info_add(infos, format->name, format->summary, NULL);
	return true;
}

/* The first that recognises the file, or NULL. With `only`, no other is asked. */
static const TwCustomFormat *recognise(const char *path, const TwCustomFormat *only)
{
	const bool is_worth_reading = format_at(0) && g_file_test(path, G_FILE_TEST_IS_REGULAR);
	g_autoptr(TwFile) file = is_worth_reading ? tw_file_open(path, NULL) : NULL;
	if (!file)
		return NULL;
	char head[HEAD_BYTES + 1];
	const size_t length = tw_file_read(file, 0, (uint8_t *)head, HEAD_BYTES);
	head[length] = '\0';
	const TwCustomFormat *format = NULL;
	for (guint i = 0; (format = format_at(i)); i++)
		if ((!only || format == only) && format->recognise &&
		    format->recognise(path, head, length, format->data))
			break;
	return format;
}

static char *locate(const char *path, const TwOpenOptions *options)
{
	return recognise(path, format_named(options->input_format)) ? g_strdup(path) : NULL;
}

static TwTrace *open_source(const TwSource *source, const TwCustomFormat *forced, bool is_alone,
                            GError **error)
{
	/* Beside other files, one that is plainly of another format opens as that. */
	const bool obeys = forced && (is_alone || recognise(source->path, forced));
	const TwCustomFormat *format = obeys ? forced : recognise(source->path, NULL);
	if (format || forced)
		return custom_trace_open(format ? format : forced, source, error);
	tw_fail(error, TW_ERROR_INVALID, "%s: it changed while it was being opened", source->path);
	return NULL;
}

static void open_sources(const GPtrArray *sources, const TwOpenOptions *options, TwOpened *opened)
{
	for (guint i = 0; i < sources->len; i++) {
		const TwSource *source = g_ptr_array_index(sources, i);
		GError *error = NULL;
		TwTrace *trace = open_source(source, format_named(options->input_format), sources->len == 1, &error);
		if (trace)
			g_ptr_array_add(opened->traces, trace);
		else
			tw_opened_fail(opened, source->path, error);
	}
}

const TwFormat custom_formats = { .locate = locate, .list_variants = list_variants, .open = open_sources };
