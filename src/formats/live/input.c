#include "formats/live/input.h"

#include "ctf/live/relay.h"
#include "formats/pipe.h"

TwInputNews tw_input_ask(TwInput *input)
{
	if (!input->feed)
		return TW_INPUT_SILENT;
	g_auto(TwFeedReport) report = { 0 };
	input->feed->ops->report(input->feed, &report);
	TwInputNews news = report.version == input->version ? TW_INPUT_SILENT : TW_INPUT_WROTE;
	if (report.has_ended != input->has_ended)
		news = input->has_trace || ctf_is_relay_url(input->path) ? TW_INPUT_ENDED : TW_INPUT_ENDED_IN_DOUBT;
	input->version = report.version;
	input->has_ended = report.has_ended;
	return news;
}

void tw_input_settle(TwInput *input, const TwOpenOptions *options, const TwInput *earlier)
{
	tw_input_ask(input);
	input->is_whole = input->has_ended && !ctf_is_relay_url(input->path);
	const TwRotation *before = earlier ? earlier->rotation : NULL;
	if (!input->feed && options->follows && (before || g_file_test(input->path, G_FILE_TEST_IS_REGULAR)))
		input->rotation = tw_rotation_new(input->path, before);
}

bool tw_input_has_rotated(const TwInput *input, const TwInput *earlier)
{
	if (!input->rotation || !earlier || !earlier->rotation)
		return false;
	g_autoptr(TwRotation) now = tw_rotation_new(input->path, earlier->rotation);
	return !tw_rotation_equal(input->rotation, now);
}

bool tw_input_is_gone(const TwInput *input)
{
	if (input->feed || g_file_test(input->path, G_FILE_TEST_EXISTS))
		return false;
	/* A log that was rotated is about to be made anew. */
	g_autoptr(TwRotation) now = input->rotation ? tw_rotation_new(input->path, input->rotation) : NULL;
	return !now || !tw_rotation_former(now, 0);
}

static void add_rotated(const TwInput *input, TwLivePath live, TwInputSearch search, TwDiscovery *discovery)
{
	/* A file may have been written and rotated since it was last seen empty. */
	g_autoptr(TwRotation) fresh =
		search == TW_INPUT_FOR_CHANGE ? tw_rotation_new(input->path, input->rotation) : NULL;
	for (size_t i = 0; (live.path = tw_rotation_former(fresh ? fresh : input->rotation, i)); i++)
		tw_discovery_add_live(discovery, &live, NULL);
}

bool tw_input_search(const TwInput *input, const TwOpenOptions *options, TwInputSearch search,
                     TwDiscovery *discovery, TwVigil *vigil, GError **error)
{
	const bool is_followed = input->feed || options->follows;
	if (!is_followed && search == TW_INPUT_FOR_CHANGE)
		return true;
	if (!is_followed && (search == TW_INPUT_FIRST || tw_is_pipe(input->path)))
		return tw_discovery_add(discovery, input->path, input->is_alone, error);
	const bool is_relay = ctf_is_relay_url(input->path);
	g_autofree char *name = NULL;
	if (input->feed)
		name = is_relay ? g_path_get_basename(input->path) : tw_pipe_trace_name(input->path);
	const bool is_growing = is_followed && !options->is_final && !input->is_whole;
	const TwLivePath live = {
		.path = input->feed ? input->feed->path : input->path,
		.name = name,
		.vigil = vigil,
		.is_alone = input->is_alone,
		.is_growing = is_growing,
		.is_fed = is_relay,
		.is_complete = !is_growing || input->has_ended,
		.is_known = input->feed || search != TW_INPUT_FIRST,
		.skips_archives = search == TW_INPUT_FOR_CHANGE,
	};
	if (input->rotation)
		add_rotated(input, live, search, discovery);
	return tw_discovery_add_live(discovery, &live, error);
}
