#include "base/file.h"
#include "formats/ftrace/formats.h"
#include "tracewalk/error.h"

#if TW_HAVE_LIBTRACECMD
#include "formats/ftrace/dat.h"
#endif

#define MISSING "this tracewalk was built without libtracecmd"

static bool has_magic(const char *path)
{
	static const char magic[] = "\x17\x08\x44tracing";
	char head[sizeof magic] = "";
	g_autoptr(TwFile) file = tw_file_try_regular(path);
	return file && tw_file_read(file, 0, (uint8_t *)head, sizeof magic - 1) && g_str_equal(head, magic);
}

static char *locate(const char *path, G_GNUC_UNUSED const TwOpenOptions *options)
{
	return has_magic(path) ? g_strdup(path) : NULL;
}

static TwTrace *open_source(const TwSource *source, G_GNUC_UNUSED GPtrArray *notices, GError **error)
{
	if (!has_magic(source->path)) {
		g_set_error(error, TW_ERROR, TW_ERROR_INVALID,
		            "%s: it does not start as a trace.dat does; ftrace's text is the format ftrace-text",
		            source->path);
		return NULL;
	}
#if TW_HAVE_LIBTRACECMD
	return dat_trace_open(source, notices, error);
#else
	g_set_error(error, TW_ERROR, TW_ERROR_UNSUPPORTED,
	            "%s: a trace.dat cannot be read, since " MISSING "; open the output of `trace-cmd report -t`",
	            source->path);
	return NULL;
#endif
}

static void open_sources(const GPtrArray *sources, G_GNUC_UNUSED const TwOpenOptions *options,
                         TwOpened *opened)
{
	for (guint i = 0; i < sources->len; i++) {
		const TwSource *source = g_ptr_array_index(sources, i);
		GError *error = NULL;
		TwTrace *trace = open_source(source, opened->notices, &error);
		if (trace)
			g_ptr_array_add(opened->traces, trace);
		else
			tw_opened_fail(opened, source->path, error);
	}
}

const TwFormat ftrace_dat_format = {
	.name = "ftrace",
	.summary = "trace-cmd's trace.dat, versions 6 and 7",
	.missing = TW_HAVE_LIBTRACECMD ? NULL : MISSING,
	.locate = locate,
	.open = open_sources,
};
