/* A quick checksum against accidents. It is no defence against an attacker. */
#pragma once

#include "tracewalk/api.h"

/* Any change within one aligned word of eight bytes is certain to show. */
uint64_t tw_checksum(uint64_t seed, const uint8_t *bytes, size_t length);
