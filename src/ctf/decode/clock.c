#include "ctf/decode/clock.h"

bool ctf_timebase_init(CtfTimebase *timebase, const CtfClock *clock)
{
	const __int128 origin = (__int128)clock->offset_seconds * TW_SECOND;
	const bool fits = origin > TW_TIME_MIN && origin < TW_TIME_MAX - TW_SECOND;
	*timebase = (CtfTimebase){
		.frequency = clock->frequency,
		.origin = fits ? (TwTime)origin : 0,
		.origin_cycles = fits ? clock->offset_cycles : 0,
	};
	if (clock->frequency == TW_SECOND) {
		timebase->origin += (TwTime)timebase->origin_cycles;
		timebase->origin_cycles = 0;
		timebase->plain_limit = (uint64_t)TW_TIME_MAX - (uint64_t)timebase->origin;
	}
	return fits;
}

static __int128 to_nanoseconds(unsigned __int128 cycles, uint64_t frequency)
{
	return (__int128)(cycles * TW_SECOND / frequency);
}

TwTime ctf_timebase_scale(const CtfTimebase *timebase, uint64_t cycles)
{
	const __int128 time =
		timebase->origin +
		to_nanoseconds((unsigned __int128)cycles + timebase->origin_cycles, timebase->frequency);
	return (TwTime)MIN(time, TW_TIME_MAX - 1);
}

bool ctf_clock_span_init(CtfClockSpan *span, const CtfTimebase *timebase, uint64_t first, uint64_t last)
{
	const unsigned __int128 scaled = ((unsigned __int128)first + timebase->origin_cycles) * TW_SECOND;
	*span = (CtfClockSpan){ timebase->frequency, first, ctf_timebase_time(timebase, first),
		                    (uint64_t)(scaled % timebase->frequency) };
	return last - first <= (UINT64_MAX - span->remainder) / TW_SECOND &&
	       ctf_timebase_time(timebase, last) < TW_TIME_MAX - 1;
}

TwDuration ctf_clock_uncertainty(const CtfClock *clock)
{
	const __int128 duration = to_nanoseconds(clock->uncertainty_cycles, clock->frequency);
	return (TwDuration)MIN(duration, INT64_MAX);
}
