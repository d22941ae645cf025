/*
 * Reading the values of a fragment by type, with messages that say where each stands. A getter gives its
 * fallback for an absent value, and after a fault, so callers check ctf_failed() only before they act.
 */
#pragma once

#include "ctf/metadata/json/text.h"

typedef __int128 Ctf2Integer; /* From -2^63 to 2^64-1. */

typedef struct Ctf2Value Ctf2Value;
struct Ctf2Value {
	CtfBuilder *builder;
	json_object *json; /* NULL for null, too. */
	bool is_present;
	CtfLine line; /* Of the nearest object. */
	const Ctf2Value *parent;
	const char *key; /* NULL for an element. For a fragment, what messages call it. */
	size_t index;
};

/* An object with properties that the specification lists. Those never asked for are unknown. */
typedef struct {
	Ctf2Value value;
	const char *asked[16];
	size_t asked_count;
} Ctf2Object;

/* "event-record-class 'e', at payload-field-class.member-classes[2].name" */
char *ctf2_where(const Ctf2Value *value);
void ctf2_fail(const Ctf2Value *value, const char *format, ...) G_GNUC_PRINTF(2, 3);
void ctf2_refuse(const Ctf2Value *value, const char *format, ...) G_GNUC_PRINTF(2, 3);
void ctf2_violation(const Ctf2Value *value, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The value is written as only the drafts of CTF 2 would. */
void ctf2_refuse_draft(const Ctf2Value *value);

bool ctf2_is(const Ctf2Value *value, json_type type);
/* The same, but it fails if the value is present with another type. */
bool ctf2_expect(const Ctf2Value *value, json_type type);
/* The same, but another type is only a violation. */
bool ctf2_prefer(const Ctf2Value *value, json_type type);

/* Of any value; absent unless that is an object with the key. */
Ctf2Value ctf2_property(const Ctf2Value *value, const char *key);
/* 0 if the value is absent. */
size_t ctf2_length(const Ctf2Value *array);
Ctf2Value ctf2_element(const Ctf2Value *array, size_t index);

Ctf2Object ctf2_object(const Ctf2Value *value);
/* For the objects that may have `attributes` and `extensions`. */
Ctf2Object ctf2_extensible_object(const Ctf2Value *value);
Ctf2Value ctf2_optional(Ctf2Object *object, const char *key);
Ctf2Value ctf2_required(Ctf2Object *object, const char *key);
void ctf2_report_unknown_properties(const Ctf2Object *object);

Ctf2Integer ctf2_integer(const Ctf2Value *value, Ctf2Integer least, Ctf2Integer most, Ctf2Integer fallback);
uint64_t ctf2_unsigned(const Ctf2Value *value, uint64_t fallback);
/* It lasts as long as the fragment. The fallback is NULL. */
const char *ctf2_string(const Ctf2Value *value);
/* The same, but limited in length and owned by the model. */
const char *ctf2_name(const Ctf2Value *value);
/* A copy that the model owns. */
const char *ctf2_keep(const Ctf2Value *value, const char *text);
/* The index of the string among `choices`, which ends with NULL. */
size_t ctf2_choice(const Ctf2Value *value, const char *const *choices, size_t fallback);
