/* Adding a channel. */
#include <unistd.h>

#include "control/lttng/private.h"

static bool check_buffers(const TwSession *session, const TwChannel *channel, GError **error)
{
	const TwChannel *sibling = tw_session_find_channel(session, channel->domain, NULL);
	const bool is_kernel = channel->domain == TW_DOMAIN_KERNEL;
	if (channel->scope != TW_BUFFERS_DEFAULT && is_kernel != (channel->scope == TW_BUFFERS_GLOBAL))
		return tw_fail(error, TW_ERROR_USAGE, "the buffers of a %s channel are %s, not %s",
		               tw_domain_name(channel->domain), is_kernel ? "global" : "per-user or per-process",
		               tw_buffer_scope_name(channel->scope));
	if (channel->scope != TW_BUFFERS_DEFAULT && sibling && sibling->scope != channel->scope)
		return tw_fail(error, TW_ERROR_USAGE, "the user channels of session '%s' must all be %s, as '%s' is",
		               session->name, tw_buffer_scope_name(sibling->scope), sibling->name);
	const uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
	if (channel->buffer_size != 0 && channel->buffer_size < page)
		return tw_fail(error, TW_ERROR_USAGE, "a buffer must hold at least %" G_GUINT64_FORMAT " bytes",
		               page);
	if (channel->buffer_count == 1)
		return tw_fail(error, TW_ERROR_USAGE,
		               "a channel needs at least 2 buffers: one to fill while another is read");
	return true;
}

/* The daemon would accept them, and fail in silence when a program starts. */
static bool check_memory(const struct lttng_channel_attr *attr, GError **error)
{
	const double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
	const long cpus = sysconf(_SC_NPROCESSORS_CONF);
	return (double)attr->subbuf_size * (double)attr->num_subbuf * (double)cpus <= memory ||
	       tw_fail(error, TW_ERROR_USAGE,
	               "such buffers for each of %ld CPUs need more memory than this machine has; ask for fewer "
	               "or smaller ones",
	               cpus);
}

bool ctl_add_channel(TwTracerData *self, const TwSession *session, const TwChannel *channel, GError **error)
{
	unsigned flush_period = 0;
	if (strlen(channel->name) >= LTTNG_SYMBOL_NAME_LEN || g_str_equal(channel->name, "metadata") ||
	    !g_utf8_validate(channel->name, -1, NULL))
		return tw_fail(error, TW_ERROR_USAGE,
		               "a channel's name must be UTF-8, of at most %d bytes, and not 'metadata'",
		               LTTNG_SYMBOL_NAME_LEN - 1);
	if (!check_buffers(session, channel, error) ||
	    !ctl_microseconds(channel->flush_period, &flush_period, error))
		return false;
	const TwChannel *sibling = tw_session_find_channel(session, channel->domain, NULL);
	/* A daemon that refuses the domain may hang up before it has heard the request, which loses the cause. */
	if (channel->domain == TW_DOMAIN_KERNEL && !sibling &&
	    ctl_check(self, channel->domain, error) != TW_TRACER_READY)
		return false;
	const TwBufferScope scope = sibling ? sibling->scope : channel->scope;

	CTL_CALL;
	struct lttng_domain domain = ctl_domain(channel->domain, scope);
	struct lttng_channel *made = lttng_channel_create(&domain);
	g_strlcpy(made->name, channel->name, sizeof made->name);
	/* The daemon enables it anyway, but lists and saves a kernel channel as it was described here. */
	made->enabled = 1;
	if (channel->buffer_size)
		made->attr.subbuf_size = channel->buffer_size;
	if (channel->buffer_count)
		made->attr.num_subbuf = channel->buffer_count;
	if (channel->when_full != TW_WHEN_FULL_DEFAULT)
		made->attr.overwrite = channel->when_full == TW_WHEN_FULL_OVERWRITE;
	made->attr.switch_timer_interval = flush_period;
	made->attr.tracefile_size = channel->file_size;
	made->attr.tracefile_count = channel->file_count;
	g_autoptr(CtlHandle) handle = ctl_handle(session->name, channel->domain, scope);
	const bool is_added =
		check_memory(&made->attr, error) &&
		ctl_succeeded(lttng_enable_channel(handle, made), error, "add a %s channel to session '%s'",
	                  tw_domain_name(channel->domain), session->name);
	lttng_channel_destroy(made);
	return is_added;
}
