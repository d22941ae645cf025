#include "ctf/decode/bytewise.h"

/* Two numbers below this can be multiplied, and added to a place, without overflow. */
#define SMALL (UINT64_C(1) << 30)

static bool is_bytewise(const CtfOp *op)
{
	if (op->skip % 8)
		return false;
	switch (op->code) {
	case CTF_OP_END:
	case CTF_OP_PASS:
		return true;
	case CTF_OP_STRING:
		return op->field->encoding == CTF_UTF8;
	case CTF_OP_FIXED:
		return op->field->type.bits % 8 == 0 && op->field->type.bits <= 64 && !op->field->roles &&
		       op->field->slot != CTF_NO_SLOT;
	case CTF_OP_SKIP_ITEMS:
		return op->item_bits % 8 == 0 && op->item_bits == op->item_stride && op->item_bits < SMALL &&
		       op->item_fields < SMALL;
	default:
		return false;
	}
}

bool ctf_plan_is_bytewise(const CtfPlan *plan)
{
	const CtfOp *op = plan->ops;
	while (op->code != CTF_OP_END && is_bytewise(op))
		op++;
	return is_bytewise(op);
}

CtfBit ctf_bytewise_pass(const CtfPlan *plan, CtfDecoder *decoder, CtfBit bit, uint64_t most_fields)
{
	const CtfWindow window = decoder->window;
	uint64_t fields = plan->fields;
	for (const CtfOp *op = plan->ops;; op++) {
		if (G_UNLIKELY(op->alignment > 8))
			bit = ctf_align(bit, op->alignment);
		bit += op->skip;
		if (G_UNLIKELY(bit > window.limit || fields > most_fields))
			return CTF_BYTEWISE_GAVE_UP;
		if (op->code == CTF_OP_END)
			return bit;
		if (op->code == CTF_OP_STRING) {
			const uint8_t *text = ctf_window_at(&window, bit);
			const uint8_t *end = memchr(text, 0, (window.limit - bit) / 8);
			if (G_UNLIKELY(!end))
				return CTF_BYTEWISE_GAVE_UP;
			bit += (CtfBit)(end + 1 - text) * 8;
		} else if (op->code == CTF_OP_FIXED) {
			/* One that passes the limit is read from the buffer's padding, and the next op gives up. */
			decoder->slots[op->field->slot] = ctf_read_fixed(op->field, &window, bit);
			bit += op->field->type.bits;
		} else if (op->code == CTF_OP_SKIP_ITEMS) {
			const uint64_t count = decoder->slots[op->field->source_slot];
			if (G_UNLIKELY(count >= SMALL))
				return CTF_BYTEWISE_GAVE_UP;
			bit += count * op->item_bits;
			fields += count * op->item_fields;
		}
	}
}
