/* What the Linux kernel's own tracer gives: trace-cmd's trace.dat, and text. */
#pragma once

#include "trace/format.h"

extern const TwFormat ftrace_dat_format;
extern const TwFormat ftrace_text_format;
