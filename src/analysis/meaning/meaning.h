/* What a number in an event stands for, where its type does not say: a state, an error, a signal, an address.
 */
#pragma once

#include "symbols/symbols.h"

/* "sleeping", "ENOENT", "SIGCHLD", "main+0x1c"; or NULL. It may hold any bytes. */
char *tw_meaning_of(const TwEvent *event, const TwFieldType *type, const TwValue *value,
                    TwSymbolReader *symbols);
/* Whether the labels that the trace declares for the field are wrong, so that only the meaning should be
 * shown. */
bool tw_meaning_overrules_labels(const TwEvent *event, const TwFieldType *type);
