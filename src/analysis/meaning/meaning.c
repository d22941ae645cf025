/* A field is known by its name, and by the kind of trace and event that it is in. */
#include "analysis/meaning/meaning.h"

#include <inttypes.h>

#include "base/value.h"
#include "provider/linux/numbers.h"
#include "trace/recorded.h"

/* Up to ERANGE, errors have the same numbers on every system. */
#define LAST_COMMON_ERROR 34
/* Below this, a number in hexadecimal is more likely to be flags than an address. */
#define LOWEST_LIKELY_ADDRESS 0x10000U

#define IS_ONE_OF(name, ...) g_strv_contains((const char *const[]){ __VA_ARGS__, NULL }, name)

static bool is_from_linux(const TwEventType *type)
{
	const TwTrace *trace = type->trace;
	return tw_trace_is_kernel(trace) ||
	       g_strcmp0(tw_trace_env_string(trace, "tracer_name"), "lttng-modules") == 0;
}

static bool is_task_state(const TwEventType *event_type, const TwFieldType *type)
{
	return g_str_equal(type->name, "prev_state") && g_str_has_suffix(event_type->name, "sched_switch");
}

/* Some tracers declare a result unsigned. */
static int64_t as_signed(const TwValue *value, const TwFieldType *type)
{
	const bool is_narrow = value->kind == TW_VALUE_UNSIGNED && type->bits == 32;
	return is_narrow ? (int32_t)value->unsigned_int : value->signed_int;
}

static char *linux_meaning(const TwEventType *event_type, const char *field, int64_t number)
{
	const bool is_signal_result = g_str_equal(field, "ret") && strstr(event_type->name, "sigtimedwait");
	if (number < 0 && IS_ONE_OF(field, "ret", "retval", "res", "result", "rc", "err", "error", "errors"))
		return g_strdup(tw_linux_error_name(-(uint64_t)number));
	if (is_signal_result || IS_ONE_OF(field, "sig", "signo", "signr", "signum"))
		return tw_linux_signal_name((uint64_t)number);
	if (g_str_equal(field, "vec") && strstr(event_type->name, "softirq"))
		return g_strdup(tw_linux_softirq_name((uint64_t)number));
	return NULL;
}

/* Elsewhere a result of -1 need not be EPERM, so only what is plainly an error number counts. */
static char *common_meaning(const TwEventType *event_type, const char *field, int64_t number)
{
	const uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
	const bool is_on_linux =
		is_from_linux(event_type) || g_strcmp0(tw_trace_env_string(event_type->trace, "domain"), "ust") == 0;
	const bool is_zephyr_result =
		number < 0 && g_str_equal(field, "ret") &&
		(g_str_has_prefix(event_type->name, "semaphore_") || g_str_has_prefix(event_type->name, "mutex_"));
	if ((is_zephyr_result || IS_ONE_OF(field, "errno", "errnum")) &&
	    (is_on_linux || magnitude <= LAST_COMMON_ERROR))
		return g_strdup(tw_linux_error_name(magnitude));
	if (is_on_linux && IS_ONE_OF(field, "signo", "signum"))
		return tw_linux_signal_name((uint64_t)number);
	return NULL;
}

static char *address_meaning(const TwEvent *event, const TwFieldType *type, uint64_t address,
                             TwSymbolReader *symbols)
{
	if (type->bits > 0 && type->bits < 64)
		address &= (UINT64_C(1) << type->bits) - 1;
	const bool is_code = IS_ONE_OF(type->name, "ip", "pc", "perf_ip", "parent_ip", "call_site", "caller",
	                               "callee", "function", "func", "addr");
	const bool is_pointer = type->base == 16 && address >= LOWEST_LIKELY_ADDRESS &&
	                        !IS_ONE_OF(type->name, "baddr", "memsz", "flags", "magic");
	/* An RTOS tells its threads and locks apart by their addresses. */
	const bool may_be_object = IS_ONE_OF(type->name, "id", "thread_id") && address >= LOWEST_LIKELY_ADDRESS &&
	                           !tw_trace_env(tw_event_trace(event), "domain");
	TwSymbol symbol;
	if ((type->bits > 0 && type->bits < 32) || type->is_internal ||
	    !(is_code || is_pointer || may_be_object) || !tw_symbol_reader_find(symbols, event, address, &symbol))
		return NULL;
	if (symbol.offset == 0)
		return g_strdup(symbol.name);
	return is_code || is_pointer ? g_strdup_printf("%s+0x%" PRIx64, symbol.name, symbol.offset) : NULL;
}

char *tw_meaning_of(const TwEvent *event, const TwFieldType *type, const TwValue *value,
                    TwSymbolReader *symbols)
{
	const TwEventType *event_type = tw_event_type(event);
	if (!event_type || type->kind != TW_FIELD_INTEGER || !tw_value_is_integer(value))
		return NULL;
	if (is_task_state(event_type, type))
		return g_strdup(tw_linux_task_state_name(event_type->trace, value->unsigned_int));
	if (type->label_count > 0)
		return NULL;
	const int64_t number = as_signed(value, type);
	char *meaning = is_from_linux(event_type) ? linux_meaning(event_type, type->name, number) : NULL;
	if (!meaning)
		meaning = common_meaning(event_type, type->name, number);
	return meaning ? meaning : address_meaning(event, type, value->unsigned_int, symbols);
}

/* LTTng 2.12 labels the kernel's internal states, and records the reported ones. */
bool tw_meaning_overrules_labels(const TwEvent *event, const TwFieldType *type)
{
	return tw_event_type(event) && is_task_state(tw_event_type(event), type);
}
