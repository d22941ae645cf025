#include "export/loss_text.h"

#include "base/alias.h"
#include "export/escape.h"
#include "export/number.h"
#include "trace/trace.h"

static void write_amount(TwOutput *output, const TwNotice *notice)
{
	if (notice->count == 0) {
		tw_output_string(output, "may have discarded");
	} else {
		tw_output_string(output, "discarded ");
		tw_output_unsigned(output, notice->count);
	}
	tw_output_string(output, notice->kind == TW_NOTICE_LOST_EVENTS ? " event" : " packet");
	if (notice->count != 1)
		tw_output_char(output, 's');
}

static void write_range(TwOutput *output, TwTimeFormatter *times, const TwEvent *loss)
{
	TwRange range;
	if (!tw_event_notice_range(loss, &range)) {
		tw_output_string(output, " (unknown time range)");
		return;
	}
	tw_output_string(output, " between [");
	tw_output_time(output, times, range.begin);
	tw_output_string(output, "] and [");
	tw_output_time(output, times, range.end);
	tw_output_char(output, ']');
}

static void write_place(TwOutput *output, const TwStream *stream)
{
	const char *host = tw_trace_env_string(stream->trace, "hostname");
	tw_output_string(output, " in trace \"");
	tw_output_bare(output, tw_bytes_of(host ? host : ""));
	tw_output_string(output, stream->trace->uuid ? "\" (UID: " : "\" (no UID");
	if (stream->trace->uuid)
		tw_output_bare(output, tw_bytes_of(stream->trace->uuid));
	tw_output_string(output, ") within stream \"");
	g_autofree char *path = g_strdup(stream->path);
	tw_aliases_apply(&path);
	tw_output_bare(output, tw_bytes_of(path));
	tw_output_string(output, "\" (stream class ID: ");
	tw_output_unsigned(output, stream->class_id);
	tw_output_string(output, ", stream ID: ");
	tw_output_unsigned(output, stream->id);
	tw_output_char(output, ')');
}

void tw_text_loss(TwOutput *output, TwTimeFormatter *times, const TwEvent *loss)
{
	tw_output_string(output, "WARNING: Tracer ");
	write_amount(output, tw_event_notice(loss));
	write_range(output, times, loss);
	write_place(output, loss->chunk->stream);
	tw_output_string(output, ".\n");
}
