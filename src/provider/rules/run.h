/* A provider written in YAML, at work. */
#pragma once

#include "provider/rules/definition.h"

/* Borrows them all. For `is_midway`, see `start_midway` in provider.h. */
TwProvider *tw_definition_start(const TwDefinition *definition, TwStates *states, const TwTraceset *traceset,
                                bool is_midway);
