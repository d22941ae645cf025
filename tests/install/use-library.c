/* Prints the files of the installed library's log formats, then the keys that its providers make of traces.
 */
#include <stdio.h>
#include <tracewalk/format.h>
#include <tracewalk/state.h>
#include <unistd.h>

static void print_format_files(void)
{
	g_autoptr(GPtrArray) formats = tw_formats_list(NULL);
	for (guint i = 0; formats && i < formats->len; i++) {
		const TwFormatInfo *format = g_ptr_array_index(formats, i);
		if (format->file)
			puts(format->file);
	}
}

static void print_keys(const TwTraceset *traceset)
{
	g_autoptr(TwStates) states = tw_states_new();
	g_autoptr(TwJob) job = tw_states_build(states, traceset, TW_TIME_MAX);
	tw_job_run(job);
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, "*");
	for (guint i = 0; i < keys->len; i++) {
		g_autofree char *name = tw_states_key_name(states, g_ptr_array_index(keys, i));
		puts(name);
	}
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
	/* The library may have been loaded by a relative path. */
	if (chdir("/") != 0)
		return 1;
	print_format_files();
	g_autoptr(TwTraceset) traceset = tw_traceset_open((const char *const *)argv + 1, NULL);
	if (traceset)
		print_keys(traceset);
	return traceset ? 0 : 1;
}
