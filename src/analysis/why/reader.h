/* Reading the few events of a host that surround a wake-up, whatever the tracer calls them. */
#pragma once

#include "analysis/why/host.h"
#include "provider/linux/rules.h"

typedef enum {
	ROLE_NONE,
	ROLE_LOSS,
	ROLE_SWITCH,
	ROLE_WAKING,
	ROLE_WAKEUP,
	ROLE_FIRST_WAKEUP,
	ROLE_FORK,
	ROLE_SYSCALL,
	ROLE_IRQ,    /* These four enter an interrupt. */
	ROLE_VECTOR, /* An IPI or the CPU's own timer. */
	ROLE_SOFTIRQ,
	ROLE_TIMER,
	ROLE_RETURN, /* From any of those. */
	ROLE_DISK,   /* A block request completes. */
	ROLE_PACKET, /* One is received. */
} Role;

/* Bits, each ROLE_BIT() of a role. */
typedef uint32_t RoleSet;
#define ROLE_BIT(role) ((RoleSet)1 << (role))
#define WAKE_UP_ROLES (ROLE_BIT(ROLE_WAKING) | ROLE_BIT(ROLE_WAKEUP) | ROLE_BIT(ROLE_FIRST_WAKEUP))

/* Fields that the states do not need. */
typedef enum {
	DETAIL_NUMBER, /* Of an irq, a softirq or a device. */
	DETAIL_NAME,
	DETAIL_SECTOR,
	DETAIL_FLAGS, /* The kernel's own note of the context, which perf and ftrace keep. */
} Detail;
#define DETAIL_COUNT (DETAIL_FLAGS + 1)

/* The event that a reader is on. */
typedef struct {
	Role role;
	TwPlace place;
	int32_t cpu; /* NO_ID for a loss that may be any CPU's. */
	const char *name;
} Sighting;

typedef struct Reader Reader;

Reader *reader_new(const TwTraceset *traceset, const char *host);
void reader_free(Reader *reader);
/* The roles that the host's traces were set to record. */
RoleSet reader_recorded(const Reader *reader);
bool reader_uses_ftrace(const Reader *reader);

/* Goes to the first event at exactly `time` with one of `roles` whose field `part` is `tid`, if any. */
bool reader_find(Reader *reader, TwTime time, RoleSet roles, FieldPart part, int32_t tid);
/* Goes to the first event of `cpu` at exactly `time` with this role, if any. */
bool reader_find_on_cpu(Reader *reader, TwTime time, Role role, int32_t cpu);
/* Goes to the first event at or after `time`, or else the last, and returns its place. */
TwPlace reader_go_to_time(Reader *reader, TwTime time);
void reader_go_to(Reader *reader, TwPlace place);
/* False at the start of the trace, or once too far from the place last gone to. */
bool reader_previous(Reader *reader);

Sighting reader_sighting(const Reader *reader);
/* NO_ID if the event lacks the field. */
int32_t reader_id(const Reader *reader, FieldPart part);
/* Lasts until the reader moves. */
TwValue reader_detail(const Reader *reader, Detail detail);
