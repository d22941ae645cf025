/* Finding the candidates for a length or selector. Those that share a slot form a union-find set. */
#include "ctf/metadata/location.h"

typedef struct {
	CtfBuilder *builder;
	const CtfLocation *location;
	CtfNode *dependent;
	CtfNode *first_target;
} Search;

static bool follow(Search *search, CtfNode *node, size_t step);

static bool give_up(const Search *search, const char *problem)
{
	const bool is_length =
		search->dependent->field.layout != CTF_VARIANT && search->dependent->field.layout != CTF_OPTIONAL;
	ctf_fail(search->builder, search->location->line, "the %s '%.200s' %s", is_length ? "length" : "tag",
	         search->location->text, problem);
	return false;
}

static CtfNode *find_slot_owner(CtfNode *node)
{
	while (node->slot_owner != node) {
		node->slot_owner = node->slot_owner->slot_owner;
		node = node->slot_owner;
	}
	return node;
}

static bool add_target(Search *search, CtfNode *target)
{
	const TwFieldType *type = &target->field.type;
	if ((type->kind != TW_FIELD_INTEGER && type->kind != TW_FIELD_BOOL) || type->bits > 64)
		return give_up(search, "is not an integer of at most 64 bits");
	if (!search->first_target)
		search->first_target = target;
	const TwFieldType *first = &search->first_target->field.type;
	if (type->kind != first->kind || type->is_signed != first->is_signed)
		return give_up(search, "has different kinds of type in the options of a variant");
	if (!target->slot_owner)
		target->slot_owner = target;
	find_slot_owner(target)->slot_owner = find_slot_owner(search->first_target);
	return true;
}

CtfNode *ctf_step_follow(CtfBuilder *builder, const CtfNode *parent, const CtfStep *step)
{
	builder->search_steps++;
	CtfNode *member = ctf_node_find(builder, parent, step->key);
	return member || !step->fallback.text ? member : ctf_node_find(builder, parent, step->fallback);
}

static bool follow_member(Search *search, const CtfNode *structure, size_t step)
{
	CtfNode *member = ctf_step_follow(search->builder, structure, &search->location->steps[step]);
	return member ? follow(search, member, step + 1) : give_up(search, "names no earlier field");
}

/* The wrapper holds the dependent field, in its newest child. */
static bool follow_open_wrapper(Search *search, const CtfNode *wrapper, size_t step)
{
	CtfNode *child = ctf_node_child(wrapper, wrapper->field.type.child_count - 1);
	/* The path may name the option on its way. */
	if (step + 1 < search->location->step_count && wrapper->field.layout == CTF_VARIANT) {
		const CtfStep *next = &search->location->steps[step];
		if (ctf_step_follow(search->builder, wrapper, next) == child &&
		    !ctf_step_follow(search->builder, child, next))
			step++;
	}
	return follow(search, child, step);
}

static bool follow_every_option(Search *search, const CtfNode *variant, size_t step)
{
	for (size_t i = 0; i < variant->field.type.child_count; i++)
		if (!follow(search, ctf_node_child(variant, i), step))
			return false;
	return true;
}

static bool follow(Search *search, CtfNode *node, size_t step)
{
	if (++search->builder->search_steps > CTF_MAX_SEARCH_STEPS) {
		ctf_refuse(search->builder, search->location->line,
		           "finding the lengths and tags takes more than %d steps", CTF_MAX_SEARCH_STEPS);
		return false;
	}
	const CtfField *field = &node->field;
	const bool has_arrived = step == search->location->step_count;
	if (node == search->dependent)
		return give_up(search, "names no earlier field");
	if (field->layout == CTF_STRUCT && !has_arrived)
		return follow_member(search, node, step);
	if (field->layout != CTF_STRUCT && !node->is_closed)
		return follow_open_wrapper(search, node, step);
	if (field->layout == CTF_VARIANT && field->type.child_count > 0)
		return follow_every_option(search, node, step);
	return has_arrived ? add_target(search, node)
	                   : give_up(search, "leads through a field that is no structure");
}

const CtfNode *ctf_location_link(CtfBuilder *builder, CtfNode *dependent, CtfNode *start,
                                 const CtfLocation *location)
{
	Search search = { .builder = builder, .location = location, .dependent = dependent };
	if (!follow(&search, start, 0))
		return NULL;
	dependent->source = search.first_target;
	return search.first_target;
}

CtfSlot ctf_assign_slots(CtfBuilder *builder, CtfField *scope, CtfSlot first)
{
	CtfNode *node = (CtfNode *)scope;
	CtfSlot next = first;
	if (!node)
		return next;
	if (node->slot_owner) {
		CtfField *owner = &find_slot_owner(node)->field;
		if (owner->slot == CTF_NO_SLOT && next == CTF_MAX_SLOTS)
			ctf_refuse(builder, node->line, "an event has more than %d lengths and tags", CTF_MAX_SLOTS);
		else if (owner->slot == CTF_NO_SLOT)
			owner->slot = next++;
		node->field.slot = owner->slot;
	}
	if (node->source)
		node->field.source_slot = node->source->field.slot;
	for (size_t i = 0; i < node->field.type.child_count; i++)
		next = ctf_assign_slots(builder, &ctf_node_child(node, i)->field, next);
	return next;
}
