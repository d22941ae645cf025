#include "tracewalk/version.h"

const char *tw_version(void)
{
	return TW_VERSION;
}

bool tw_version_is_at_least(unsigned major, unsigned minor, unsigned micro)
{
	const unsigned own[] = { TW_VERSION_MAJOR, TW_VERSION_MINOR, TW_VERSION_MICRO };
	const unsigned wanted[] = { major, minor, micro };
	for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
		if (own[i] != wanted[i])
			return own[i] > wanted[i];
	return true;
}
