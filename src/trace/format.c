#include "trace/format.h"

void tw_opened_fail(TwOpened *opened, const char *path, GError *error)
{
	g_ptr_array_add(opened->notices, tw_notice_from_error(TW_NOTICE_DAMAGE, path, error));
	if (opened->first_error)
		g_error_free(error);
	else
		opened->first_error = error;
}

static void free_info(TwFormatInfo *info)
{
	g_free(info->name);
	g_free(info->family);
	g_free(info->summary);
	g_free(info->file);
	g_free(info->missing);
	g_free(info);
}

GPtrArray *tw_format_infos_new(void)
{
	return g_ptr_array_new_with_free_func((GDestroyNotify)free_info);
}

TwFormatInfo *tw_format_info_add(GPtrArray *infos, const char *name, const char *summary, const char *file)
{
	TwFormatInfo *info = g_new(TwFormatInfo, 1);
	*info = (TwFormatInfo){ .name = g_strdup(name), .summary = g_strdup(summary), .file = g_strdup(file) };
	g_ptr_array_add(infos, info);
	return info;
}
