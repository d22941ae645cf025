/* Writing events, a line each. A writer borrows its output, and must be freed before the events' traceset. */
#pragma once

#include "base/time_format.h"
#include "export/output.h"
#include "tracewalk/event.h"

typedef struct TwEventWriter TwEventWriter;

/* A format puts this first in a struct of its own. */
struct TwEventWriter {
	/* `event` must not be a notice. */
	void (*write)(TwEventWriter *writer, const TwEvent *event);
	/* Forgets the traceset's types and streams, so that it can go on after a renewal. */
	void (*forget)(TwEventWriter *writer);
	void (*free)(TwEventWriter *writer);
};

typedef struct {
	TwTimeFormatter times;
	bool in_cycles; /* Where there are any. */
	bool with_delta;
} TwTextStyle;

/* Babeltrace 2.1's text. */
TwEventWriter *tw_text_writer_new(TwOutput *output, TwTextStyle style);
TwEventWriter *tw_json_writer_new(TwOutput *output);
/* Starts with a line of column names. Contexts and fields are JSON, in one cell each. */
TwEventWriter *tw_csv_writer_new(TwOutput *output);

static inline void tw_event_writer_free(TwEventWriter *writer)
{
	if (writer)
		writer->free(writer);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwEventWriter, tw_event_writer_free)
