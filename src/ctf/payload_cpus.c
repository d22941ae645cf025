#include "ctf/payload_cpus.h"

#include "base/value.h"
#include "trace/accessor.h"

static const char cpu_field[] = "perf_cpu";

bool ctf_payloads_name_cpus(const CtfStreamPlan *plan)
{
	const TwFieldType *payload =
		plan->event_count ? plan->events[0].event_class->type.scopes[TW_SCOPE_PAYLOAD] : NULL;
	return payload && tw_field_type_find(payload, cpu_field);
}

static uint32_t read_cpu(GHashTable *accessors, const TwEvent *event)
{
	const TwEventType *type = event->record->type;
	if (!type)
		return TW_NO_CPU;
	if (!g_hash_table_contains(accessors, type))
		g_hash_table_insert(accessors, (gpointer)type, tw_accessor_new(type, TW_SCOPE_PAYLOAD, cpu_field));
	TwAccessor *accessor = g_hash_table_lookup(accessors, type);
	const TwValue cpu = accessor ? tw_accessor_read(accessor, event) : (TwValue){ .kind = TW_VALUE_NONE };
	return tw_value_is_integer(&cpu) ? (uint32_t)MIN(cpu.unsigned_int, TW_NO_CPU) : TW_NO_CPU;
}

void ctf_chunk_read_cpus(TwChunk *chunk)
{
	g_autoptr(GHashTable) accessors =
		g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)tw_accessor_free);
	chunk->cpus = g_new(uint32_t, chunk->count);
	for (uint32_t i = 0; i < chunk->count; i++)
		chunk->cpus[i] = read_cpu(accessors, &(TwEvent){ chunk, &chunk->records[i], NULL });
}
