/* Choosing between the history and a replay, and keeping replays in step with the window. */
#include "workspace/provisional.h"

struct TwProvisional {
	const TwStates *history;
};

TwProvisional *tw_provisional_new(G_GNUC_UNUSED const TwTraceset *traceset, const TwStates *history,
                                  G_GNUC_UNUSED TwListener *listener)
{
	TwProvisional *provisional = g_new0(TwProvisional, 1);
	provisional->history = history;
	return provisional;
}

void tw_provisional_free(TwProvisional *provisional)
{
	g_free(provisional);
}

TwWindowStates tw_provisional_follow(TwProvisional *provisional, G_GNUC_UNUSED TwRange window,
                                     G_GNUC_UNUSED TwTime cursor)
{
	return (TwWindowStates){ .states = provisional->history,
		                     .range = { TW_TIME_MIN, tw_states_built_until(provisional->history) } };
}
