/* The providers that a program has added to a traceset. */
#pragma once

#include "provider/provider.h"
#include "tracewalk/custom_provider.h"

/* Of TwCustomProvider, each of which starts with its TwProviderType. The array keeps them alive. */
GPtrArray *tw_custom_providers_of(const TwTraceset *traceset);
/* Appends their types to `types`, and takes out those that they replace. */
void tw_custom_providers_list(const TwTraceset *traceset, GPtrArray *types);
