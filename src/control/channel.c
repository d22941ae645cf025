#include "control/model.h"

TwChannel *tw_channel_new(TwDomain domain, const char *name)
{
	TwChannel *channel = g_new0(TwChannel, 1);
	channel->name = g_strdup(name ? name : "channel0");
	channel->domain = domain;
	channel->is_enabled = true;
	channel->probes = g_ptr_array_new_with_free_func(g_free);
	return channel;
}

TwChannel *tw_channel_copy(const TwChannel *channel)
{
	TwChannel *copy = g_memdup2(channel, sizeof *channel);
	copy->name = g_strdup(channel->name);
	copy->probes = g_ptr_array_new_with_free_func(g_free);
	for (guint i = 0; i < channel->probes->len; i++)
		tw_channel_add_probe(copy, channel->probes->pdata[i]);
	return copy;
}

void tw_channel_free(TwChannel *channel)
{
	if (!channel)
		return;
	g_free(channel->name);
	g_ptr_array_unref(channel->probes);
	g_free(channel);
}

void tw_channel_set_buffers(TwChannel *channel, uint64_t size, uint64_t count)
{
	channel->buffer_size = size;
	channel->buffer_count = count;
}

void tw_channel_set_scope(TwChannel *channel, TwBufferScope scope)
{
	channel->scope = scope;
}

void tw_channel_set_when_full(TwChannel *channel, TwWhenFull when_full)
{
	channel->when_full = when_full;
}

void tw_channel_set_flush_period(TwChannel *channel, TwDuration period)
{
	channel->flush_period = period;
}

void tw_channel_set_files(TwChannel *channel, uint64_t size, uint64_t count)
{
	channel->file_size = size;
	channel->file_count = count;
}

void tw_channel_add_probe(TwChannel *channel, const char *probe)
{
	g_ptr_array_add(channel->probes, g_strdup(probe));
}

const char *tw_channel_name(const TwChannel *channel)
{
	return channel->name;
}

TwDomain tw_channel_domain(const TwChannel *channel)
{
	return channel->domain;
}

bool tw_channel_is_enabled(const TwChannel *channel)
{
	return channel->is_enabled;
}

uint64_t tw_channel_buffer_size(const TwChannel *channel)
{
	return channel->buffer_size;
}

uint64_t tw_channel_buffer_count(const TwChannel *channel)
{
	return channel->buffer_count;
}

TwBufferScope tw_channel_scope(const TwChannel *channel)
{
	return channel->scope;
}

TwWhenFull tw_channel_when_full(const TwChannel *channel)
{
	return channel->when_full;
}

TwDuration tw_channel_flush_period(const TwChannel *channel)
{
	return channel->flush_period;
}

uint64_t tw_channel_lost_events(const TwChannel *channel)
{
	return channel->lost_events;
}

uint64_t tw_channel_lost_packets(const TwChannel *channel)
{
	return channel->lost_packets;
}
