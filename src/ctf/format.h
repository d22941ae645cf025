/* The Common Trace Format. */
#pragma once

#include "trace/format.h"

extern const TwFormat ctf_format;
