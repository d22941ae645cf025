/* Who is behind a wake-up: the innermost interrupt open on the CPU that emitted it, or else its thread. */
#pragma once

#include "analysis/why/reader.h"

typedef struct {
	TwCause cause;
	int32_t tid; /* Or NO_ID. */
	int32_t cpu; /* Or NO_ID. */
	bool is_uncertain;
	RoleSet lacking; /* What would have told more. */
	char agent[96];  /* An interrupt in words: "a timer", "irq 24 (eth0)". */
} Waker;

/* For the wake-up that the reader is on. Moves the reader. */
Waker waker_identify(const Host *host, Reader *reader);
