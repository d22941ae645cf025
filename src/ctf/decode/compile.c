/* From fields to a plan. */
#include "ctf/decode/plan.h"

/* More than any window holds, and small enough to add and align without overflow. */
#define TOO_LARGE (UINT64_C(1) << 60)

typedef struct {
	GArray *ops;
	uint64_t fields;
	bool mixed_byte_orders;
	/* What the next op will do first. */
	uint32_t alignment;
	uint64_t skip;
	/* The place reached is `phase` bits past some multiple of `known_alignment`. */
	uint32_t known_alignment;
	uint64_t phase;
} Compiler;

static uint64_t capped_product(uint64_t a, uint64_t b)
{
	uint64_t product = 0;
	return __builtin_mul_overflow(a, b, &product) ? TOO_LARGE : MIN(product, TOO_LARGE);
}

static void count_fields(Compiler *compiler, uint64_t count)
{
	compiler->fields = MIN(compiler->fields + count, TOO_LARGE);
}

static void skip(Compiler *compiler, uint64_t bits)
{
	compiler->skip = MIN(compiler->skip + bits, TOO_LARGE);
	compiler->phase = (compiler->phase + bits) % compiler->known_alignment;
}

static CtfOp *emit(Compiler *compiler, CtfOpCode code, const CtfField *field)
{
	const CtfOp op = {
		.code = code, .alignment = compiler->alignment, .skip = compiler->skip, .field = field
	};
	g_array_append_val(compiler->ops, op);
	compiler->alignment = 1;
	compiler->skip = 0;
	return &g_array_index(compiler->ops, CtfOp, compiler->ops->len - 1);
}

static void know_alignment(Compiler *compiler, uint32_t alignment)
{
	compiler->known_alignment = alignment;
	compiler->phase = 0;
}

static void align(Compiler *compiler, uint32_t alignment)
{
	if (alignment <= compiler->known_alignment) {
		skip(compiler, ctf_align(compiler->phase, alignment) - compiler->phase);
		return;
	}
	if (compiler->skip)
		emit(compiler, CTF_OP_PASS, NULL);
	compiler->alignment = alignment;
	know_alignment(compiler, alignment);
}

static void compile_fixed(Compiler *compiler, const CtfField *field)
{
	const bool whole_bytes =
		compiler->known_alignment >= 8 && compiler->phase % 8 == 0 && field->type.bits % 8 == 0;
	if (field->slot == CTF_NO_SLOT && !field->roles && (whole_bytes || !compiler->mixed_byte_orders)) {
		skip(compiler, field->type.bits);
		return;
	}
	emit(compiler, CTF_OP_FIXED, field);
	compiler->phase = (compiler->phase + field->type.bits) % compiler->known_alignment;
}

static void skip_items(Compiler *compiler, const CtfField *field, uint64_t bits, uint64_t stride,
                       uint64_t fields)
{
	CtfOp *op = emit(compiler, CTF_OP_SKIP_ITEMS, field);
	op->item_bits = bits;
	op->item_stride = stride;
	op->item_fields = fields;
	know_alignment(compiler, bits % 8 == 0 && field->alignment >= 8 ? 8 : 1);
}

static void compile_array(Compiler *compiler, const CtfField *field)
{
	const CtfField *element = ctf_field_child(field, 0);
	CtfPlan body = ctf_plan_compile(&element, 1, compiler->mixed_byte_orders);
	if (body.ops[0].code != CTF_OP_END || body.ops[0].alignment > field->alignment) {
		emit(compiler, CTF_OP_REPEAT, field)->bodies = g_memdup2(&body, sizeof body);
		know_alignment(compiler, 1);
		return;
	}
	const uint64_t bits = body.ops[0].skip;
	const uint64_t stride = ctf_align(bits, body.ops[0].alignment);
	if (field->layout == CTF_DYNAMIC_ARRAY) {
		skip_items(compiler, field, bits, stride, body.fields);
	} else if (field->type.length) {
		skip(compiler, capped_product(field->type.length - 1, stride) + bits);
		count_fields(compiler, capped_product(field->type.length, body.fields));
	}
	ctf_plan_clear(&body);
}

static void compile_choice(Compiler *compiler, const CtfField *field)
{
	CtfPlan *bodies = g_new(CtfPlan, field->type.child_count);
	for (size_t i = 0; i < field->type.child_count; i++) {
		const CtfField *option = ctf_field_child(field, i);
		bodies[i] = ctf_plan_compile(&option, 1, compiler->mixed_byte_orders);
	}
	emit(compiler, CTF_OP_CHOOSE, field)->bodies = bodies;
	know_alignment(compiler, 1);
}

static void compile_field(Compiler *compiler, const CtfField *field)
{
	count_fields(compiler, 1);
	align(compiler, field->alignment);
	if (field->roles & CTF_ROLE_BIT(CTF_ROLE_UUID))
		emit(compiler, CTF_OP_UUID, field);
	switch (field->layout) {
	case CTF_FIXED:
		compile_fixed(compiler, field);
		break;
	case CTF_LEB128:
	case CTF_TERMINATED_BYTES:
		emit(compiler, field->layout == CTF_LEB128 ? CTF_OP_LEB128 : CTF_OP_STRING, field);
		know_alignment(compiler, 8);
		break;
	case CTF_STATIC_BYTES:
		skip(compiler, capped_product(field->type.length, 8));
		break;
	case CTF_DYNAMIC_BYTES:
		skip_items(compiler, field, 8, 8, 0);
		break;
	case CTF_STRUCT:
		for (size_t i = 0; i < field->type.child_count; i++)
			compile_field(compiler, ctf_field_child(field, i));
		break;
	case CTF_STATIC_ARRAY:
	case CTF_DYNAMIC_ARRAY:
		compile_array(compiler, field);
		break;
	case CTF_VARIANT:
	case CTF_OPTIONAL:
		compile_choice(compiler, field);
		break;
	}
}

CtfPlan ctf_plan_compile(const CtfField *const *fields, size_t count, bool mixed_byte_orders)
{
	Compiler compiler = {
		.ops = g_array_new(FALSE, FALSE, sizeof(CtfOp)),
		.mixed_byte_orders = mixed_byte_orders,
		.alignment = 1,
		.known_alignment = 1,
	};
	for (size_t i = 0; i < count; i++)
		if (fields[i])
			compile_field(&compiler, fields[i]);
	emit(&compiler, CTF_OP_END, NULL);
	return (CtfPlan){ (CtfOp *)g_array_free(compiler.ops, FALSE), compiler.fields };
}

void ctf_plan_clear(CtfPlan *plan)
{
	for (CtfOp *op = plan->ops; op && op->code != CTF_OP_END; op++) {
		for (size_t i = 0; op->bodies && i < op->field->type.child_count; i++)
			ctf_plan_clear(&op->bodies[i]);
		g_free(op->bodies);
	}
	g_clear_pointer(&plan->ops, g_free);
}
