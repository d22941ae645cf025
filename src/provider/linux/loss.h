/*
 * While a CPU's events are missing, the machine is blind: that CPU may wake, take and run any thread that no
 * other CPU is running. So only what the other CPUs run stays known.
 */
#pragma once

#include "provider/linux/machine.h"

/* Events of `cpu`, or of any if that is NULL, are missing from now up to `until` or to its next event. */
void machine_lose_events(Machine *machine, Cpu *cpu, TwTime until);
/* A recording has ended, and with it even the losses that had no end. */
void machine_end_losses(Machine *machine);
/* For each event of a blind machine, before its effect. */
void machine_regain_sight(Machine *machine, Cpu *heard_from);
