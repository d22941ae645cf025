/* A trace that has grown has a new identity, so stored ones are put to each trace rather than compared. */
#include "workspace/identity.h"

const TwTrace *tw_identity_find(const TwTraceset *traceset, const char *identity, GPtrArray *except)
{
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		if (!(except && g_ptr_array_find(except, trace, NULL)) && tw_trace_has_identity(trace, identity))
			return trace;
	}
	return NULL;
}
