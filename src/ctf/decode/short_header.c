#include "ctf/decode/short_header.h"

#include "ctf/decode/scalar.h"

enum {
	LONGEST_HEADER_BITS = 1024
};

static bool place_word_field(CtfShortHeader *form, CtfWordField *place, const CtfField *field)
{
	const unsigned skip = form->bits % 8;
	if (place->mask || field->reversed_bits || field->type.is_signed || skip + field->type.bits > 64)
		return false;
	*place = (CtfWordField){
		.byte = form->bits / 8,
		.shift = field->big_endian ? 64 - skip - field->type.bits : skip,
		.mask = ctf_low_mask(field->type.bits),
	};
	return true;
}

static bool add_fixed(CtfShortHeader *form, const CtfField *field)
{
	if (form->bits == 0)
		form->big_endian = field->big_endian;
	if (field->big_endian != form->big_endian)
		return false;
	if (field->roles == CTF_ROLE_BIT(CTF_ROLE_EVENT_CLASS_ID)) {
		if (!place_word_field(form, &form->id, field))
			return false;
		form->id_slot = field->slot;
	} else if (field->slot != CTF_NO_SLOT) {
		return false;
	} else if (field->roles) {
		if (field->roles != CTF_ROLE_BIT(CTF_ROLE_TIMESTAMP) ||
		    !place_word_field(form, &form->timestamp, field))
			return false;
	}
	form->bits += field->type.bits;
	return form->bits <= LONGEST_HEADER_BITS;
}

/* The option for id 0, if the ids from there up to some highest one pick it and nothing else does. */
static const CtfField *usual_option(CtfShortHeader *form, const CtfField *variant)
{
	if (variant->source_slot != form->id_slot || ctf_select(variant, 0) != 0 ||
	    variant->type.child_count == 0)
		return NULL;
	const CtfField *option = ctf_field_child(variant, 0);
	if (option->selector_ranges[0].low != 0)
		return NULL;
	form->highest_id = MIN(form->highest_id, option->selector_ranges[0].high);
	return option;
}

static bool add_field(CtfShortHeader *form, const CtfField *field)
{
	if (!field || field->alignment > form->alignment)
		return false;
	form->bits = (uint32_t)ctf_align(form->bits, field->alignment);
	if (field->layout == CTF_FIXED)
		return add_fixed(form, field);
	if (field->layout == CTF_VARIANT)
		return add_field(form, usual_option(form, field));
	if (field->layout != CTF_STRUCT)
		return false;
	for (size_t i = 0; i < field->type.child_count; i++)
		if (!add_field(form, ctf_field_child(field, i)))
			return false;
	return true;
}

bool ctf_short_header_find(CtfShortHeader *form, const CtfField *header)
{
	if (!header || header->alignment < 8 || header->alignment > LONGEST_HEADER_BITS)
		return false;
	*form =
		(CtfShortHeader){ .alignment = header->alignment, .highest_id = UINT64_MAX, .id_slot = CTF_NO_SLOT };
	return add_field(form, header) && form->id.mask && form->bits % 8 == 0;
}
