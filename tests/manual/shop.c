/* The program that the manual's examples record. It makes 20 queries or, given any argument, never stops. */
#define LTTNG_UST_TRACEPOINT_CREATE_PROBES
#define LTTNG_UST_TRACEPOINT_DEFINE
#include "tests/manual/shop-events.h"

#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	(void)argv;
	puts("open");
	fflush(stdout);
	for (unsigned i = 0; i < 20 || argc > 1; i++) {
		lttng_ust_tracepoint(shop, poll, 1);
		lttng_ust_tracepoint(shop, query, (int)(i % 4 * 500));
		usleep(2000);
	}
	return 0;
}
