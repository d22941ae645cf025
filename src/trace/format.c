#include "trace/format.h"

void tw_opened_fail(TwOpened *opened, const char *path, GError *error)
{
	g_ptr_array_add(opened->notices, tw_notice_from_error(TW_NOTICE_DAMAGE, path, error));
	if (opened->first_error)
		g_error_free(error);
	else
		opened->first_error = error;
}
