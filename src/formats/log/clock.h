/* From what a line writes to a time. What the line leaves out depends on where in the file it is. */
#pragma once

#include "formats/log/stamp.h"
#include "tracewalk/time.h"

/* A part of the file throughout which stamps are read alike. */
typedef struct {
	uint64_t offset;
	/* Of its first entry, for stamps with no year. */
	int year;
	int month;
	bool is_new_year; /* It begins on 1 January, so a straggler may be of the year before. */
	/* Up to this time on the wall, in seconds, an hour that happens twice is the second. */
	int64_t repeats_until;
	/* Each boot counts from 0, and its keys must follow those of the boot before. */
	TwDuration key_shift;
	TwDuration time_shift;
} LogPassage;

typedef struct {
	GTimeZone *zone;  /* For stamps with none. */
	GArray *passages; /* Of LogPassage, in order. The first is at offset 0. */
} LogClock;

/* The zone's offsets at a time on the wall: they differ in the hour that repeats when summer time ends. */
typedef struct {
	int first;
	int second;
} LogOffsets;

/* For stamps in a row, in one thread. Set `clock` and zero the rest. */
typedef struct {
	const LogClock *clock;
	guint passage;
	bool knows_offsets;
	int64_t quarter; /* The quarter of an hour for which `offsets` hold. */
	LogOffsets offsets;
} LogDial;

/* Offsets must not decrease from call to call. */
const LogPassage *log_dial_passage(LogDial *dial, uint64_t offset);
/* Without the passage's shifts. */
TwTime log_dial_time(LogDial *dial, const LogPassage *passage, const LogStamp *stamp);

int log_passage_year(const LogPassage *passage, const LogStamp *stamp);
/* Of a calendar stamp: seconds since 1970, were it in UTC. */
int64_t log_passage_wall(const LogPassage *passage, const LogStamp *stamp);
LogOffsets log_zone_offsets(GTimeZone *zone, int64_t wall);
