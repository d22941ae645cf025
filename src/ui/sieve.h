/* A query, and a count of its matches that is made in the background. The filter has one, as does the search.
 */
#pragma once

#include "analysis/query/matches.h"
#include "ui/browser.h"

typedef struct {
	TwQuery *query;     /* NULL for an empty sieve. */
	TwMatches *matches; /* NULL until counting starts. */
	TwWorker *worker;
	bool is_stopped;
	uint64_t former_total; /* Of a count that this one replaces. It stands in until this one gets there. */
} Sieve;

void sieve_clear(Sieve *sieve);
/* Starts counting, if that is still to do and can be done now. */
void sieve_count(Sieve *sieve, Browser *browser);
/* What was counted stays, until sieve_resume() starts again. */
void sieve_stop(Sieve *sieve);
void sieve_resume(Sieve *sieve);

uint64_t sieve_total(const Sieve *sieve);
bool sieve_is_counting(const Sieve *sieve);
bool sieve_is_counted(const Sieve *sieve);
/* "12 matches"; "12+ matches 40%" while they are being counted. */
char *sieve_describe_count(const Sieve *sieve);
