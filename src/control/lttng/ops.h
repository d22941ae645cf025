/* LTTng, through liblttng-ctl. */
#pragma once

#include "control/tracer.h"

/* It has no `self`. Defined only if TW_HAVE_LIBLTTNG_CTL. */
extern const TwTracerOps tw_lttng_ops;
