/* Clock classes. */
#include "ctf/metadata/json/document.h"

#include "ctf/metadata/classes.h"

typedef struct {
	CtfName id;
	const CtfClock *clock;
} DeclaredClock;

/* Times from one origin can be compared whatever their clocks, so a custom one serves as the identity. */
static void read_origin(const Ctf2Value *value, CtfClock *clock)
{
	if (ctf2_is(value, json_type_object)) {
		Ctf2Object origin = ctf2_object(value);
		ctf2_required(&origin, "name");
		ctf2_required(&origin, "uid");
		clock->uuid = ctf2_identity_text(value->builder->metadata->arena, ctf2_read_identity(&origin));
		ctf2_report_unknown_properties(&origin);
	} else if (value->is_present) {
		ctf2_choice(value, (const char *const[]){ "unix-epoch", NULL }, 0);
		clock->counts_from_epoch = true;
	}
}

static void read_offset(const Ctf2Value *value, CtfClock *clock)
{
	Ctf2Object offset = ctf2_object(value);
	const Ctf2Value seconds = ctf2_optional(&offset, "seconds");
	const Ctf2Value cycles = ctf2_optional(&offset, "cycles");
	clock->offset_seconds = (int64_t)ctf2_integer(&seconds, INT64_MIN, INT64_MAX, 0);
	const uint64_t cycle_count = ctf2_unsigned(&cycles, 0);
	if (!ctf_clock_shift(clock, false, cycle_count))
		ctf2_fail(value, "the seconds and cycles add up to more than 2^63 seconds");
	if (cycle_count >= clock->frequency)
		ctf2_violation(&cycles, "must be less than the frequency");
	ctf2_report_unknown_properties(&offset);
}

static uint64_t read_uncertainty(Ctf2Object *fragment)
{
	const Ctf2Value precision = ctf2_optional(fragment, "precision");
	const Ctf2Value accuracy = ctf2_optional(fragment, "accuracy");
	Ctf2Integer sum = ctf2_unsigned(&precision, 0);
	sum += ctf2_unsigned(&accuracy, 0);
	return (uint64_t)MIN(sum, UINT64_MAX);
}

void ctf2_read_clock_class(Ctf2Document *document, Ctf2Object *fragment)
{
	CtfArena *arena = document->builder->metadata->arena;
	Ctf2Identity identity = ctf2_read_identity(fragment);
	if (identity.name && !ctf2_property(&fragment->value, "id").is_present)
		ctf2_refuse(&fragment->value, "it has a name but no id, as in a pre-release draft of CTF 2, which is "
		                              "not supported");
	const Ctf2Value id_value = ctf2_required(fragment, "id");
	const char *id = ctf2_name(&id_value);

	CtfClock *clock = CTF_ARENA_NEW(arena, CtfClock, 1);
	clock->name = identity.name ? identity.name : id;
	/* LTTng names its clock but gives it no namespace. The UUID alone is that of the boot. */
	if (identity.uid && g_uuid_string_is_valid(identity.uid))
		identity = (Ctf2Identity){ .uid = identity.uid };
	clock->uuid = ctf2_identity_text(arena, identity);
	const Ctf2Value frequency = ctf2_required(fragment, "frequency");
	clock->frequency = (uint64_t)ctf2_integer(&frequency, 1, UINT64_MAX, 1);
	const Ctf2Value origin = ctf2_optional(fragment, "origin");
	read_origin(&origin, clock);
	const Ctf2Value offset = ctf2_optional(fragment, "offset-from-origin");
	read_offset(&offset, clock);
	clock->uncertainty_cycles = read_uncertainty(fragment);
	const Ctf2Value description = ctf2_optional(fragment, "description");
	ctf2_prefer(&description, json_type_string);
	if (!id)
		return;

	DeclaredClock *declared = CTF_ARENA_NEW(document->arena, DeclaredClock, 1);
	*declared = (DeclaredClock){ ctf_name(document->clocks, id), clock };
	if (ctf_names_add(&document->builder->names, &declared->id))
		ctf2_violation(&fragment->value, "the id is declared again; the first declaration is used");
}

const CtfClock *ctf2_find_clock(const Ctf2Document *document, const Ctf2Value *value)
{
	const char *id = ctf2_string(value);
	if (!id)
		return NULL;
	CtfName *found = ctf_names_find(&document->builder->names, ctf_name(document->clocks, id));
	if (found)
		return CTF_NAME_OWNER(found, DeclaredClock, id)->clock;
	ctf2_fail(value, "no earlier clock-class has the id '%.200s'", id);
	return NULL;
}
