/*
 * Names for the addresses in a traceset's events: from the files that the user gave, and from the programs
 * and libraries that the trace says were loaded, where those are at hand. Nothing is fetched over a network.
 */
#pragma once

#include "tracewalk/event.h"
#include "tracewalk/traceset.h"

typedef struct {
	const char *name; /* Lives as long as the traceset. It may hold any bytes. */
	uint64_t offset;  /* Of the address, from where the symbol starts. */
} TwSymbol;

/* Where libraries were loaded is told by events, which must have been read. */
typedef enum {
	TW_SYMBOLS_EXACT, /* Reads the trace up to the event, if nothing has yet. */
	TW_SYMBOLS_QUICK, /* Makes do with the start of the trace and what else has been read. */
} TwSymbolsEffort;

/* The paths that tw_traceset_add_symbols() was given. Ends with NULL. */
const char *const *tw_symbols_files(const TwTraceset *traceset);
/*
 * Changes when names would: with the contents of the files added, and with the files at hand for what is
 * loaded at the start of a trace. It reads no further.
 */
char *tw_symbols_fingerprint(const TwTraceset *traceset);
/* Reads on, so that quick readers become exact, and follows a live traceset. NULL if no trace has both code
 * addresses and loads. */
TwJob *tw_symbols_survey(const TwTraceset *traceset);

/* For one thread. Making one costs nothing. Free it before the traceset. */
typedef struct TwSymbolReader TwSymbolReader;

TwSymbolReader *tw_symbol_reader_new(const TwTraceset *traceset, TwSymbolsEffort effort);
void tw_symbol_reader_free(TwSymbolReader *reader);

/* What `address` is, in the process that `event` is from and at its time. False if nothing says. */
bool tw_symbol_reader_find(TwSymbolReader *reader, const TwEvent *event, uint64_t address, TwSymbol *symbol);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwSymbolReader, tw_symbol_reader_free)
