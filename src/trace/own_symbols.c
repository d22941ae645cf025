#include "trace/own_symbols.h"

#define OWN_SYMBOLS "tw-own-symbols"

void tw_trace_set_own_symbols(TwTrace *trace, TwOwnSymbols *symbols)
{
	g_dataset_set_data(trace, OWN_SYMBOLS, (gpointer)symbols);
}

const char *tw_trace_find_own_symbol(const TwTrace *trace, uint64_t address, uint64_t *start)
{
	TwOwnSymbols *symbols = (TwOwnSymbols *)g_dataset_get_data(trace, OWN_SYMBOLS);
	return symbols ? symbols(trace, address, start) : NULL;
}
