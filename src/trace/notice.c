#include "trace/notice.h"

#include <string.h>

#include "base/alias.h"

TwNotice *tw_notice_new(TwNoticeKind kind, const char *path, uint64_t offset, const char *format, ...)
{
	TwNotice *notice = g_new0(TwNotice, 1);
	notice->kind = kind;
	notice->path = g_strdup(path);
	notice->offset = offset;
	va_list arguments;
	va_start(arguments, format);
	notice->cause = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	tw_aliases_apply(&notice->path);
	tw_aliases_apply(&notice->cause);
	return notice;
}

TwNotice *tw_notice_from_error(TwNoticeKind kind, const char *path, const GError *error)
{
	/* The message starts with the file and perhaps a line, which the notice holds apart. */
	const char *cause = error->message;
	uint64_t line = 0;
	if (g_str_has_prefix(cause, path) && cause[strlen(path)] == ':') {
		char *rest = NULL;
		cause += strlen(path) + 1;
		line = g_ascii_isdigit(*cause) ? g_ascii_strtoull(cause, &rest, 10) : 0;
		cause = line ? rest : cause;
		cause += strspn(cause, ": ");
	}
	TwNotice *notice = tw_notice_new(kind, path, TW_NO_OFFSET, "%s", cause);
	notice->line = line;
	return notice;
}

void tw_notice_put_down_to_keeping(TwNotice *notice)
{
	notice->is_by_keeping = true;
	notice->count = 0;
	g_free(notice->cause);
	notice->cause = g_strdup("--keep dropped events");
}

TwNotice *tw_notice_copy(const TwNotice *notice)
{
	TwNotice *copy = g_memdup2(notice, sizeof *notice);
	copy->cause = g_strdup(notice->cause);
	copy->path = g_strdup(notice->path);
	return copy;
}

void tw_notice_free(TwNotice *notice)
{
	if (!notice)
		return;
	g_free(notice->cause);
	g_free(notice->path);
	g_free(notice);
}

GPtrArray *tw_notice_array_new(void)
{
	return g_ptr_array_new_with_free_func((GDestroyNotify)tw_notice_free);
}

TwNoticeKind tw_notice_kind(const TwNotice *notice)
{
	return notice->kind;
}

uint64_t tw_notice_count(const TwNotice *notice)
{
	return notice->count;
}

const char *tw_notice_cause(const TwNotice *notice)
{
	return notice->cause;
}

const char *tw_notice_path(const TwNotice *notice)
{
	return notice->path;
}

bool tw_notice_offset(const TwNotice *notice, uint64_t *offset)
{
	*offset = notice->offset;
	return notice->offset != TW_NO_OFFSET;
}

uint64_t tw_notice_line(const TwNotice *notice)
{
	return notice->line;
}

char *tw_notice_describe(const TwNotice *notice)
{
	if (notice->line)
		return g_strdup_printf("%s:%" G_GUINT64_FORMAT ": %s", notice->path, notice->line, notice->cause);
	if (notice->offset != TW_NO_OFFSET)
		return g_strdup_printf("%s: byte %" G_GUINT64_FORMAT ": %s", notice->path, notice->offset,
		                       notice->cause);
	return g_strdup_printf("%s: %s", notice->path, notice->cause);
}
