/*
 * A libFuzzer harness for text logs. Whatever opens must be in order, the same in both directions, and
 * decodable. What comes before a line "--log--", if there is one, is a definition of the user's.
 */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tracewalk/cursor.h"

#define DIVIDER "\n--log--\n"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *own_folder(void)
{
	static char *folder;
	if (!folder) {
		folder = g_dir_make_tmp("tracewalk-fuzz-XXXXXX", NULL);
		g_autofree char *logs = g_build_filename(folder, "tracewalk", "logs", NULL);
		g_mkdir_with_parents(logs, 0700);
		setenv("XDG_CONFIG_HOME", folder, true);
		setenv("XDG_CACHE_HOME", folder, true);
		setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", true);
	}
	return folder;
}

static void write_file(const char *path, const char *text, size_t length)
{
	if (!g_file_set_contents_full(path, text, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0600, NULL))
		g_error("cannot write %s", path);
}

static void walk(const TwTraceset *traceset)
{
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	g_autoptr(TwFields) fields = tw_fields_new();
	g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(TwPlace));
	while (tw_cursor_next(cursor) == TW_STEP_OK) {
		const TwPlace place = tw_event_place(tw_cursor_event(cursor));
		g_assert(places->len == 0 ||
		         tw_place_compare(g_array_index(places, TwPlace, places->len - 1), place) < 0);
		g_array_append_val(places, place);
		tw_fields_decode(fields, tw_cursor_event(cursor), TW_SCOPE_PACKET_HEADER);
	}
	for (guint i = places->len; i-- > 0;) {
		const TwStep step = tw_cursor_previous(cursor);
		g_assert(step == TW_STEP_OK && tw_place_compare(tw_event_place(tw_cursor_event(cursor)),
		                                                g_array_index(places, TwPlace, i)) == 0);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	g_autofree char *path = g_build_filename(own_folder(), "app.log", NULL);
	g_autofree char *definition = g_build_filename(own_folder(), "tracewalk", "logs", "own.yaml", NULL);
	const char *text = (const char *)data;
	const char *divider = memmem(text, size, DIVIDER, strlen(DIVIDER));
	const size_t skipped = divider ? (size_t)(divider - text) + strlen(DIVIDER) : 0;
	if (divider)
		write_file(definition, text, (size_t)(divider - text));
	else
		unlink(definition);
	write_file(path, text + skipped, size - skipped);

	g_autoptr(GError) error = NULL;
	g_autoptr(TwTraceset) traceset = tw_traceset_open((const char *const[]){ path, NULL }, &error);
	g_assert((traceset == NULL) == (error != NULL));
	if (traceset)
		walk(traceset);
	return 0;
}
