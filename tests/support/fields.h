/*
 * The short notation for fields and their values that lttng.h takes.
 *
 * Fields: "s32 tid, text16 comm, string path, x64 address, u32 cpus[]". The types are uN, sN and xN (shown in
 * hexadecimal) for N of 8, 16, 32 or 64; textN, a string in N bytes; string; and double. [] makes a sequence.
 * Values: "tid=7 comm='two words' cpus=0,1", split as a shell would. What is left out is 0 or empty.
 */
#pragma once

#include "tests/support/bits.h"

/* Appends the members of a TSDL struct. */
void test_fields_declare(const char *fields, GString *tsdl);
/* The values by name. */
GHashTable *test_fields_parse_values(const char *values);
/* Encodes `fields`, taking each one's value out of `values`, where its name has `prefix` before it. */
void test_fields_encode(const char *fields, const char *prefix, GHashTable *values, TestBits *bits);
