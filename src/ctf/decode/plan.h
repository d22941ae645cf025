/*
 * A plan gets past some fields as fast as it can. It reads only those that steer decoding; a run of others is
 * one addition.
 */
#pragma once

#include "ctf/decode/bits.h"

/* The most fields, array elements included, in one event. It bounds the memory that decoding takes. */
#define CTF_MAX_EVENT_FIELDS (UINT64_C(1) << 21)

typedef enum {
	CTF_OP_END,
	CTF_OP_PASS,       /* Only aligns and skips. */
	CTF_OP_FIXED,      /* Reads a fixed-length field, for its slot, roles or byte order. */
	CTF_OP_LEB128,     /* Reads a variable-length integer. */
	CTF_OP_STRING,     /* Finds the end of a string. */
	CTF_OP_UUID,       /* Notes where the UUID is, without passing it. */
	CTF_OP_SKIP_ITEMS, /* Passes as many items of one size as a slot says. */
	CTF_OP_REPEAT,     /* Runs `bodies[0]` for each element of an array. */
	CTF_OP_CHOOSE,     /* Runs the body for the child of a variant or optional that is selected. */
} CtfOpCode;

typedef struct CtfPlan CtfPlan;

/* Aligns, skips, and then does what its code says. */
typedef struct {
	CtfOpCode code;
	uint32_t alignment;
	uint64_t skip;
	const CtfField *field;
	CtfPlan *bodies;
	/* For CTF_OP_SKIP_ITEMS: an item's bits without and with padding, and its fields. */
	uint64_t item_bits;
	uint64_t item_stride;
	uint64_t item_fields;
} CtfOp;

struct CtfPlan {
	CtfOp *ops;      /* Up to a CTF_OP_END. */
	uint64_t fields; /* How many it passes, besides those that its ops count as they go. */
};

typedef enum {
	CTF_FAULT_NONE,
	CTF_FAULT_TRUNCATED, /* A field passes the window's limit. */
	CTF_FAULT_NO_OPTION,
	CTF_FAULT_BYTE_ORDER,
	CTF_FAULT_OVERSIZED_INTEGER,
	CTF_FAULT_TOO_MANY_FIELDS,
} CtfFault;

typedef struct {
	CtfWindow window;
	CtfBit bit;
	uint64_t field_budget;
	bool mid_byte_order_known;
	bool mid_byte_big_endian;
	CtfRoles roles; /* Those met so far. The two arrays hold the last value of each. */
	uint64_t role_values[CTF_ROLE_COUNT];
	uint8_t role_bits[CTF_ROLE_COUNT];
	uint64_t clock;
	const CtfField *faulty_field;
	uint64_t slots[CTF_MAX_SLOTS];
} CtfDecoder;

/*
 * A plan for `count` consecutive fields, of which any may be NULL. With `mixed_byte_orders` it checks that
 * the order never changes within a byte.
 */
CtfPlan ctf_plan_compile(const CtfField *const *fields, size_t count, bool mixed_byte_orders);
void ctf_plan_clear(CtfPlan *plan);

/* Readies the decoder for an event or a packet that starts at `bit`. The clock and the slots are kept. */
static inline void ctf_decoder_begin(CtfDecoder *decoder, CtfBit bit)
{
	decoder->bit = bit;
	decoder->field_budget = CTF_MAX_EVENT_FIELDS;
	decoder->mid_byte_order_known = false;
	decoder->roles = 0;
}

static inline bool ctf_decoder_met(const CtfDecoder *decoder, CtfRole role)
{
	return decoder->roles & CTF_ROLE_BIT(role);
}

CtfFault ctf_plan_run(const CtfPlan *plan, CtfDecoder *decoder);
/* In words, for any fault but CTF_FAULT_TRUNCATED, whose meaning depends on what the limit was. */
char *ctf_fault_describe(CtfFault fault, const CtfDecoder *decoder);
