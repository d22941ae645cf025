/* The list of what is open: a row for each trace, under the tracesets that hold it. */
#pragma once

#include "tracewalk/member.h"
#include "ui/browser.h"
#include "views/scroller.h"

typedef struct {
	const TwMember *member;
	int depth;
} TraceRow;

typedef struct {
	View base;
	GArray *rows; /* Of TraceRow; empty only while a live traceset has no traces. */
	Scroller scroller;
} TraceList;

extern const ViewType traces_view;
extern const Command trace_commands[];

static inline const TraceRow *trace_list_row(const TraceList *list, int index)
{
	return &g_array_index(list->rows, TraceRow, index);
}

/* How many rows fit between the headings and the details of the current one. */
int trace_list_page(const TraceList *list);
void trace_list_draw(View *view, const Canvas *canvas);
/* Where the member's events are, as far as is known without waiting. False if it has none. */
bool trace_list_range(const TraceList *list, const TwMember *member, TwRange *range);
