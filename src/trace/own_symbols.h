/* Symbols that a trace carries in its own files. */
#pragma once

#include "trace/trace.h"

/* The symbol that holds `address`, and where it starts; or NULL. Any thread may call it. */
typedef const char *TwOwnSymbols(const TwTrace *trace, uint64_t address, uint64_t *start);

void tw_trace_set_own_symbols(TwTrace *trace, TwOwnSymbols *symbols);
/* NULL also if the trace carries none. The name lasts as long as the trace. */
const char *tw_trace_find_own_symbol(const TwTrace *trace, uint64_t address, uint64_t *start);
