/* The threads and CPUs of Linux machines, from the events of LTTng and perf. */
#pragma once

#include "provider/provider.h"

extern const TwProviderType tw_linux_provider;
extern const TwRowGroup *const tw_linux_row_groups[];
