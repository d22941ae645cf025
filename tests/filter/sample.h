/*
 * A small trace with every sort of field, for the filter tests and their fuzzing harness. Event N is at N
 * seconds past 14:00 on 2026-03-01, UTC.
 */
#pragma once

#include <math.h>
#include <string.h>

#include "filter/evaluator.h"
#include "tracewalk/cursor.h"

#define SAMPLE_START (INT64_C(1772373600) * TW_SECOND)

#define FIXED(type, bits) "'type':'fixed-length-" type "','length':" #bits ",'byte-order':'little-endian'"
#define UNSIGNED(bits) FIXED("unsigned-integer", bits)
#define STRING "'type':'null-terminated-string'"
#define MEMBER(name, class) "{'name':'" name "','field-class':{" class "}}"
#define STRUCT(members) "'type':'structure','member-classes':[" members "]"
#define AT(name) "{'origin':'event-record-payload','path':['" name "']}"
#define LEVEL(name) "'attributes':{'babeltrace.org,2020':{'log-level':'" name "'}}"

/* clang-format off */
static const char *const sample_fragments[] = {
	"'type':'preamble','version':2",
	"'type':'clock-class','id':'c','frequency':1,'origin':'unix-epoch','offset-from-origin':{'seconds':1772373600}",
	"'type':'data-stream-class','default-clock-class-id':'c',"
	"'packet-context-field-class':{" STRUCT(MEMBER("cpu_id", UNSIGNED(8)) "," MEMBER("shared", UNSIGNED(8))) "},"
	"'event-record-header-field-class':{" STRUCT(
		MEMBER("id", UNSIGNED(8) ",'roles':['event-record-class-id']") ","
		MEMBER("timestamp", UNSIGNED(64) ",'roles':['default-clock-timestamp']")) "},"
	"'event-record-common-context-field-class':{" STRUCT(MEMBER("vtid", UNSIGNED(8)) "," MEMBER("shared", UNSIGNED(8))) "}",
	"'type':'event-record-class','id':0,'name':'app:scalars'," LEVEL("warning") ",'payload-field-class':{" STRUCT(
		MEMBER("u", UNSIGNED(64)) ","
		MEMBER("s", FIXED("signed-integer", 64)) ","
		MEMBER("f", FIXED("floating-point-number", 32)) ","
		MEMBER("d", FIXED("floating-point-number", 64)) ","
		MEMBER("wide", FIXED("signed-integer", 128)) ","
		MEMBER("text", STRING) ","
		MEMBER("method", UNSIGNED(8) ",'mappings':{'GET':[[0,0]],'PUT':[[1,1]],'WRITE':[[1,1],[3,4]]}") ","
		MEMBER("flags", UNSIGNED(8) ",'preferred-display-base':16") ","
		MEMBER("ok", FIXED("boolean", 8)) ","
		MEMBER("tid", UNSIGNED(8)) ","
		MEMBER("odd name", UNSIGNED(8)) ","
		MEMBER("perms", FIXED("bit-map", 8) ",'flags':{'R':[[0,0]],'X':[[1,1]]}") ","
		MEMBER("blob", "'type':'static-length-blob','length':2")) "}",
	"'type':'event-record-class','id':1,'name':'app:nested'," LEVEL("debug:line") ","
	"'specific-context-field-class':{" STRUCT(MEMBER("shared", UNSIGNED(8))) "},'payload-field-class':{" STRUCT(
		MEMBER("n", UNSIGNED(8)) ","
		MEMBER("items", "'type':'dynamic-length-array','length-field-location':" AT("n") ",'element-field-class':{"
			STRUCT(MEMBER("len", UNSIGNED(16)) "," MEMBER("label", STRING)) "}") ","
		MEMBER("which", UNSIGNED(8)) ","
		MEMBER("choice", "'type':'variant','selector-field-location':" AT("which") ",'options':["
			"{'name':'number','selector-field-ranges':[[0,0]],'field-class':{" UNSIGNED(8) "}},"
			"{'name':'pair','selector-field-ranges':[[1,1]],'field-class':{" STRUCT(MEMBER("x", UNSIGNED(8))) "}}]") ","
		MEMBER("has", FIXED("boolean", 8)) ","
		MEMBER("maybe", "'type':'optional','selector-field-location':" AT("has") ",'field-class':{" UNSIGNED(8) "}") ","
		MEMBER("header", STRUCT(MEMBER("len", UNSIGNED(8)))) ","
		MEMBER("text", UNSIGNED(8))) "}",
	"'type':'event-record-class','id':2,'name':'tick'",
};
/* clang-format on */

typedef struct {
	uint64_t u;
	int64_t s;
	float f;
	double d;
	int64_t wide_high; /* Its low half is `u`. */
	const char *text;
	uint8_t method;
	uint8_t flags;
} SampleScalars;

/* Events 0 to 4. Then come three of app:nested, with 0, 1 and 3 items, and a tick. */
static const SampleScalars sample_scalars[] = {
	{ 0, 0, 0, 0, 0, "", 0, 0 },
	{ UINT64_MAX, -1, 0.1F, 0.1, -1, "/etc/passwd", 1, 0x41 },
	{ UINT64_C(1) << 63, INT64_MIN, NAN, 0x1p63, 1, "a*b \"Q\" \\ \xff\x1b\n", 3, 0xfe },
	{ 9007199254740993, INT64_MAX, -INFINITY, 9007199254740992.0, 0, "Connection refused: CAFÉ", 9, 3 },
	{ 1500000, 1500000, 1.5F, -2.5, -2, "file not found", 0, 0x40 },
};

static inline void sample_put(GString *stream, uint64_t value, size_t bytes)
{
	for (size_t i = 0; i < bytes; i++)
		g_string_append_c(stream, (char)(value >> 8 * i));
}

static inline void sample_put_head(GString *stream, unsigned id, unsigned number)
{
	sample_put(stream, id, 1);
	sample_put(stream, number, 8);
	sample_put(stream, 200 + number % 2, 1);
	sample_put(stream, 21, 1);
}

static inline void sample_put_scalars(GString *stream, unsigned number)
{
	const SampleScalars *values = &sample_scalars[number];
	uint32_t f = 0;
	uint64_t d = 0;
	memcpy(&f, &values->f, sizeof f);
	memcpy(&d, &values->d, sizeof d);
	sample_put_head(stream, 0, number);
	sample_put(stream, values->u, 8);
	sample_put(stream, (uint64_t)values->s, 8);
	sample_put(stream, f, 4);
	sample_put(stream, d, 8);
	sample_put(stream, values->u, 8);
	sample_put(stream, (uint64_t)values->wide_high, 8);
	g_string_append_c(g_string_append(stream, values->text), '\0');
	const unsigned bytes[] = { values->method, values->flags, number % 2, number,
		                       10 + number,    number % 4,    0xab,       number };
	for (size_t i = 0; i < G_N_ELEMENTS(bytes); i++)
		sample_put(stream, bytes[i], 1);
}

static inline void sample_put_nested(GString *stream, unsigned number, unsigned items)
{
	sample_put_head(stream, 1, number);
	sample_put(stream, 22, 1);
	sample_put(stream, items, 1);
	for (unsigned i = 0; i < items; i++) {
		sample_put(stream, UINT64_C(1000) * (i + 1), 2);
		g_string_append_printf(stream, "worker-%u%c", i, '\0');
	}
	const bool is_pair = items == 1;
	const unsigned bytes[] = { is_pair, 70 + number, !is_pair, 5 };
	for (size_t i = 0; i < G_N_ELEMENTS(bytes) - is_pair; i++)
		sample_put(stream, bytes[i], 1);
	sample_put(stream, number, 1);
	sample_put(stream, number, 1);
}

/* Writes `folder`/metadata and `folder`/stream. */
static inline void sample_write(const char *folder)
{
	g_autoptr(GString) metadata = g_string_new(NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(sample_fragments); i++)
		g_string_append_printf(metadata, "\x1e{%s}\n", sample_fragments[i]);
	g_strdelimit(metadata->str, "'", '"');
	g_autoptr(GString) stream = g_string_new("\3\24");
	for (unsigned i = 0; i < G_N_ELEMENTS(sample_scalars); i++)
		sample_put_scalars(stream, i);
	sample_put_nested(stream, 5, 0);
	sample_put_nested(stream, 6, 1);
	sample_put_nested(stream, 7, 3);
	sample_put_head(stream, 2, 8);

	g_autofree char *metadata_path = g_build_filename(folder, "metadata", NULL);
	g_autofree char *stream_path = g_build_filename(folder, "stream", NULL);
	if (g_mkdir_with_parents(folder, 0700) != 0 ||
	    !g_file_set_contents(metadata_path, metadata->str, -1, NULL) ||
	    !g_file_set_contents(stream_path, stream->str, (gssize)stream->len, NULL))
		g_error("cannot write the sample trace in %s", folder);
}
