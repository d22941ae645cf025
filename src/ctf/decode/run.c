/* Runs a plan. Nothing here trusts the data: every step is checked against the window's limit. */
#include "ctf/decode/clock.h"
#include "ctf/decode/scalar.h"

static void take_value(CtfDecoder *decoder, const CtfField *field, uint64_t value, unsigned bits)
{
	if (field->slot != CTF_NO_SLOT)
		decoder->slots[field->slot] = value;
	decoder->roles |= field->roles;
	for (unsigned roles = field->roles; roles; roles &= roles - 1) {
		const CtfRole role = (CtfRole)__builtin_ctz(roles);
		decoder->role_values[role] = value & ctf_low_mask(bits);
		decoder->role_bits[role] = (uint8_t)MIN(bits, 64);
		if (role == CTF_ROLE_TIMESTAMP)
			decoder->clock = ctf_clock_update(decoder->clock, value, ctf_low_mask(bits));
	}
}

static CtfFault read_fixed(CtfDecoder *decoder, const CtfField *field)
{
	const CtfBit start = decoder->bit;
	decoder->bit += field->type.bits;
	if (decoder->bit > decoder->window.limit)
		return CTF_FAULT_TRUNCATED;
	if (start % 8 && decoder->mid_byte_order_known && decoder->mid_byte_big_endian != field->big_endian)
		return CTF_FAULT_BYTE_ORDER;
	decoder->mid_byte_order_known = true;
	decoder->mid_byte_big_endian = field->big_endian;
	if (field->type.bits <= 64)
		take_value(decoder, field, ctf_read_fixed(field, &decoder->window, start), field->type.bits);
	return CTF_FAULT_NONE;
}

static CtfFault read_leb128(CtfDecoder *decoder, const CtfField *field)
{
	const CtfBit start = decoder->bit;
	uint64_t value = 0;
	const CtfFault fault = ctf_read_leb128(field, &decoder->window, &decoder->bit, &value);
	if (!fault)
		take_value(decoder, field, value, (unsigned)(decoder->bit - start) / 8 * 7);
	return fault;
}

static CtfFault pass_string(CtfDecoder *decoder, const CtfField *field)
{
	const size_t room = (decoder->window.limit - decoder->bit) / 8;
	const size_t length =
		ctf_text_length(field->encoding, ctf_window_at(&decoder->window, decoder->bit), room);
	decoder->bit += (length + ctf_code_unit_size(field->encoding)) * 8;
	return length == room ? CTF_FAULT_TRUNCATED : CTF_FAULT_NONE;
}

static bool spend_fields(CtfDecoder *decoder, unsigned __int128 count)
{
	if (count > decoder->field_budget)
		return false;
	decoder->field_budget -= (uint64_t)count;
	return true;
}

static CtfFault skip_items(CtfDecoder *decoder, const CtfOp *op)
{
	const unsigned __int128 count = decoder->slots[op->field->source_slot];
	const unsigned __int128 bits = count ? (count - 1) * op->item_stride + op->item_bits : 0;
	if (bits > decoder->window.limit - decoder->bit)
		return CTF_FAULT_TRUNCATED;
	decoder->bit += (uint64_t)bits;
	return spend_fields(decoder, count * op->item_fields) ? CTF_FAULT_NONE : CTF_FAULT_TOO_MANY_FIELDS;
}

static CtfFault repeat(CtfDecoder *decoder, const CtfOp *op)
{
	const CtfField *array = op->field;
	CtfFault fault = CTF_FAULT_NONE;
	for (uint64_t left = array->layout == CTF_STATIC_ARRAY ? array->type.length
	                                                       : decoder->slots[array->source_slot];
	     left && !fault; left--)
		fault = ctf_plan_run(op->bodies, decoder);
	return fault;
}

static CtfFault choose(CtfDecoder *decoder, const CtfOp *op)
{
	const size_t child = ctf_select(op->field, decoder->slots[op->field->source_slot]);
	if (child < op->field->type.child_count)
		return ctf_plan_run(&op->bodies[child], decoder);
	return op->field->layout == CTF_OPTIONAL ? CTF_FAULT_NONE : CTF_FAULT_NO_OPTION;
}

static CtfFault run_op(CtfDecoder *decoder, const CtfOp *op)
{
	switch (op->code) {
	case CTF_OP_FIXED:
		return read_fixed(decoder, op->field);
	case CTF_OP_LEB128:
		return read_leb128(decoder, op->field);
	case CTF_OP_STRING:
		return pass_string(decoder, op->field);
	case CTF_OP_UUID:
		decoder->roles |= CTF_ROLE_BIT(CTF_ROLE_UUID);
		decoder->role_values[CTF_ROLE_UUID] = decoder->bit;
		return CTF_FAULT_NONE;
	case CTF_OP_SKIP_ITEMS:
		return skip_items(decoder, op);
	case CTF_OP_REPEAT:
		return repeat(decoder, op);
	case CTF_OP_CHOOSE:
		return choose(decoder, op);
	default:
		return CTF_FAULT_NONE;
	}
}

CtfFault ctf_plan_run(const CtfPlan *plan, CtfDecoder *decoder)
{
	if (!spend_fields(decoder, plan->fields))
		return CTF_FAULT_TOO_MANY_FIELDS;
	for (const CtfOp *op = plan->ops;; op++) {
		decoder->bit = ctf_align(decoder->bit, op->alignment) + op->skip;
		if (decoder->bit > decoder->window.limit)
			return CTF_FAULT_TRUNCATED;
		if (op->code == CTF_OP_END)
			return CTF_FAULT_NONE;
		decoder->faulty_field = op->field;
		const CtfFault fault = run_op(decoder, op);
		if (fault)
			return fault;
	}
}

char *ctf_fault_describe(CtfFault fault, const CtfDecoder *decoder)
{
	const CtfField *field = decoder->faulty_field;
	switch (fault) {
	case CTF_FAULT_NO_OPTION:
		return g_strdup_printf("variant `%s` has no option for the tag value %" G_GINT64_FORMAT,
		                       field->type.name, (int64_t)decoder->slots[field->source_slot]);
	case CTF_FAULT_BYTE_ORDER:
		return g_strdup_printf("the byte order changes within a byte, at field `%s`", field->type.name);
	case CTF_FAULT_OVERSIZED_INTEGER:
		return g_strdup_printf("variable-length integer `%s` has more than 64 bits", field->type.name);
	default:
		return g_strdup("its arrays hold more elements than the limit allows");
	}
}
