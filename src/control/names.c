#include "tracewalk/control.h"

#define NAME_IN(names, value) ((size_t)(value) < G_N_ELEMENTS(names) ? (names)[value] : NULL)

const char *tw_domain_name(TwDomain domain)
{
	static const char *const names[] = { "user", "kernel" };
	return NAME_IN(names, domain);
}

const char *tw_session_kind_name(TwSessionKind kind)
{
	static const char *const names[] = { "directory", "network", "live", "snapshot" };
	return NAME_IN(names, kind);
}

const char *tw_buffer_scope_name(TwBufferScope scope)
{
	static const char *const names[] = { "default", "per-user", "per-process", "global" };
	return NAME_IN(names, scope);
}

const char *tw_when_full_name(TwWhenFull when_full)
{
	static const char *const names[] = { "default", "discard", "overwrite" };
	return NAME_IN(names, when_full);
}

const char *tw_tracepoint_kind_name(TwTracepointKind kind)
{
	static const char *const names[] = { "static", "syscall", "kprobe", "function", "uprobe", "sdt" };
	return NAME_IN(names, kind);
}
