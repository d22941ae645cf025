/* Real recordings, opened as archives, against the figures that babeltrace2 gives for them. */
#include "tests/formats/packer.h"
#include "tracewalk/cursor.h"

enum {
	CPU_COUNT = 4
};

typedef struct {
	uint64_t events;
	TwTime first;
	TwTime last;
	uint64_t lost[2][CPU_COUNT]; /* In the kernel, then in user space. */
} Figures;

static void add_notice(Figures *figures, const TwEvent *entry)
{
	const TwNotice *notice = tw_event_notice(entry);
	cr_assert_neq(tw_notice_kind(notice), TW_NOTICE_DAMAGE, "%s", tw_notice_cause(notice));
	if (tw_notice_kind(notice) != TW_NOTICE_LOST_EVENTS)
		return;
	uint32_t cpu = 0;
	cr_assert(tw_event_cpu(entry, &cpu) && cpu < CPU_COUNT);
	figures->lost[strstr(tw_trace_name(tw_event_trace(entry)), "/ust") != NULL][cpu] +=
		tw_notice_count(notice);
}

static void expect_figures(const char *name, Figures expected)
{
	g_autoptr(TwTraceset) traceset = open_packed(test_shared(test_path("traces/recorded", name)));
	cr_assert_eq(count_notices(traceset, TW_NOTICE_DAMAGE, ""), 0);
	Figures found = { 0 };
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	while (tw_cursor_next(cursor) == TW_STEP_OK) {
		const TwEvent *event = tw_cursor_event(cursor);
		if (tw_event_notice(event))
			add_notice(&found, event);
		else if (tw_event_time(event, &found.last) && found.events++ == 0)
			found.first = found.last;
	}
	cr_assert_eq(found.events, expected.events, "%s: %ju events", name, (uintmax_t)found.events);
	cr_assert_eq(found.first, expected.first, "%s begins at %jd", name, (intmax_t)found.first);
	cr_assert_eq(found.last, expected.last, "%s ends at %jd", name, (intmax_t)found.last);
	cr_assert_arr_eq(found.lost, expected.lost, sizeof found.lost, "%s", name);
}

Test(recorded, lossless)
{
	static const struct {
		const char *name;
		uint64_t events;
		TwTime first;
		TwTime last;
	} recordings[] = {
		{ "demo", 39154, 1798187723967613479, 1798187726416522319 },
		{ "kernel-busy.tar.xz", 806459, 1798187867345851592, 1798187907679325477 },
		{ "snapshot.tar.xz", 14859, 1798187963741951329, 1798187965453727817 },
		{ "rotated-files.tar.xz", 24888, 1798187974066856762, 1798187976398019299 },
		{ "rotated-chunks.tar.xz", 66864, 1798187978374224163, 1798187981902938542 },
		{ "callstack.tar.xz", 11403, 1798187989135881212, 1798187990524296973 },
		{ "callstack-pie.tar.xz", 11403, 1798187991904834580, 1798187993279993344 },
		{ "perf-ctf.tar.xz", 10590, 1798187948394079413, 1798188007437744546 },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(recordings); i++)
		expect_figures(recordings[i].name, (Figures){ .events = recordings[i].events,
		                                              .first = recordings[i].first,
		                                              .last = recordings[i].last });
}

Test(recorded, lossy)
{
	expect_figures("lossy.tar.xz", (Figures){ 76317,
	                                          1798187983918266382,
	                                          1798187987579090715,
	                                          { { 15969, 16525, 5779, 8911 }, { 1930, 594, 816, 1206 } } });
}
