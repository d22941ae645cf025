/*
 * The shortcut for the usual events of varying size: whole bytes, among them UTF-8 strings and sequences. It
 * only ever succeeds or gives up; saying what is wrong is left to ctf_plan_run().
 */
#pragma once

#include "ctf/decode/plan.h"

#define CTF_BYTEWISE_GAVE_UP UINT64_MAX

bool ctf_plan_is_bytewise(const CtfPlan *plan);
/*
 * Runs such a plan from `bit`, on a byte boundary, and returns where it ends. It gives up at the window's
 * limit, and on more than `most_fields` fields.
 */
CtfBit ctf_bytewise_pass(const CtfPlan *plan, CtfDecoder *decoder, CtfBit bit, uint64_t most_fields);
