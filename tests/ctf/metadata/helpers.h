/* Parsing snippets of TSDL, and spelling the model so that a test can compare text. */
#pragma once

#include <criterion/criterion.h>

#include "ctf/metadata/metadata.h"
#include "trace/notice.h"
#include "tracewalk/error.h"

/* These take no line of their own, so a snippet starts on line 1. The path in messages is "m". */
#define TYPES                                                                                                \
	"typealias integer { size = 8; } := u8; typealias integer { size = 16; align = 16; } := u16;"            \
	"typealias integer { size = 32; } := u32; typealias integer { size = 8; signed = true; } := s8;"         \
	"typealias integer { size = 8; encoding = UTF8; } := char;"
#define TRACE_WITH(body) TYPES "trace { major = 1; minor = 8; byte_order = le; " body " };"
#define TRACE TRACE_WITH("")
#define EVENT(fields) "event { name = e; fields := struct { " fields " }; };"

/* Fails the test unless the text parses. */
CtfMetadata *parse_leniently(const char *text);
/* Fails the test if there is any notice, too. */
CtfMetadata *parse(const char *text);

const CtfStreamClass *stream_class_at(const CtfMetadata *metadata, guint index);
/* Of the first stream class. */
const CtfEventClass *event_class_at(const CtfMetadata *metadata, guint index);
const CtfField *first_payload(const CtfMetadata *metadata);
size_t count_violations(const CtfMetadata *metadata);

/*
 * Compares with members spelled `name:type`. After a type, `@16` is an alignment other than 8, `>2` the slot
 * written, `#id` a role and `!` marks what is internal. `$2` is the slot read, and `(1-3)` a range.
 */
void expect_members(const CtfField *structure, const char *expected);
void expect_payload(const char *text, const char *expected);

/* Compares with "error: MESSAGE", "unsupported: MESSAGE", or the notices, one a line, as "violation: ...". */
void expect_outcome_of(TwBytes contents, const char *expected);
void expect_outcome(const char *text, const char *expected);
