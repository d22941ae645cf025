/* How a provider's rules fit the event types of a traceset. */
#pragma once

#include "filter/expression.h"
#include "provider/rules/definition.h"

/* Whether the traces have what it needs. If not, the error says what they lack. */
bool tw_definition_fits(const TwDefinition *definition, const TwTraceset *traceset, GError **error);
/* Whether some rule is for events of this trace. */
bool tw_definition_reads(const TwDefinition *definition, const TwTraceset *traceset, const TwTrace *trace);
/* Fails on a field that none of a rule's events has, unless something else can stand in for it. */
bool tw_definition_check_fields(const TwDefinition *definition, const TwTraceset *traceset, GError **error);
/* Adds a remark (TwNotice) for each name of an event or a key that looks like a slip. */
void tw_definition_check_names(const TwDefinition *definition, const TwTraceset *traceset,
                               GPtrArray *notices);

/* The event types (const TwEventType *) that `on` names; all of them if it is NULL. */
GPtrArray *fit_types(const TwYaml *on, const TwTraceset *traceset);
TwExpression *fit_expression(const Term *term, const GPtrArray *types, GError **error);
