/* A shape is a kind of trace that the generator writes: a file here, and a line in generate-trace.c. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
	const char *folder;
	uint64_t size; /* Bytes of events to write, at least. */
	unsigned threads;
	bool index;
	GRand *random; /* The only source of chance, so that a seed always gives the same bytes. */
} ShapeRequest;

typedef struct {
	uint64_t events;
	int64_t begin_ns; /* Of the first and the last event, from the epoch. */
	int64_t end_ns;
} ShapeSummary;

typedef struct {
	const char *name;
	ShapeSummary (*write)(const ShapeRequest *request);
} Shape;

static inline void shape_summary_add(ShapeSummary *summary, int64_t time_ns)
{
	summary->begin_ns = summary->events ? MIN(summary->begin_ns, time_ns) : time_ns;
	summary->end_ns = MAX(summary->end_ns, time_ns);
	summary->events++;
}

extern const Shape kernel_shape;
extern const Shape ust_shape;
extern const Shape rtos_shape;
extern const Shape many_shape;
