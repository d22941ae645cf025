/* Writes a large trace for the benchmark, and prints what is in it as JSON. */
#include <inttypes.h>
#include <stdio.h>

#include "tests/bench/shape.h"

static const Shape *const shapes[] = {
	&kernel_shape,
	&ust_shape,
	&rtos_shape,
	&many_shape,
};

static const Shape *find_shape(const char *name)
{
	for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++)
		if (g_str_equal(shapes[i]->name, name))
			return shapes[i];
	return NULL;
}

static int wrong_usage(const char *cause)
{
	fprintf(stderr, "generate-trace: %s; see --help\n", cause);
	return 2;
}

int main(int argc, char **argv)
{
	g_autofree char *shape_name = NULL;
	gint64 size = 1 << 20;
	int threads = 500;
	int seed = 1;
	gboolean index = FALSE;
	const GOptionEntry options[] = {
		{ "shape", 0, 0, G_OPTION_ARG_STRING, &shape_name, "kernel (the default), ust, rtos or many",
		  "NAME" },
		{ "size", 0, 0, G_OPTION_ARG_INT64, &size, "Its least size (1048576)", "BYTES" },
		{ "threads", 0, 0, G_OPTION_ARG_INT, &threads, "Threads in it (500)", "N" },
		{ "seed", 0, 0, G_OPTION_ARG_INT, &seed, "The same seed gives the same trace (1)", "N" },
		{ "index", 0, 0, G_OPTION_ARG_NONE, &index, "Write .idx files", NULL },
		G_OPTION_ENTRY_NULL,
	};
	g_autoptr(GOptionContext) context = g_option_context_new("NEW-FOLDER");
	g_option_context_add_main_entries(context, options, NULL);
	g_autoptr(GError) error = NULL;
	if (!g_option_context_parse(context, &argc, &argv, &error))
		return wrong_usage(error->message);

	const Shape *shape = shape_name ? find_shape(shape_name) : shapes[0];
	if (!shape)
		return wrong_usage("there is no such shape");
	if (size < 1 || threads < 1)
		return wrong_usage("the size and the number of threads must be positive");
	if (argc != 2 || g_file_test(argv[1], G_FILE_TEST_EXISTS))
		return wrong_usage("name one folder that does not exist yet");

	g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
	const ShapeSummary summary = shape->write(&(ShapeRequest){
		.folder = argv[1],
		.size = (uint64_t)size,
		.threads = (unsigned)threads,
		.index = index,
		.random = random,
	});
	printf("{\"events\": %" PRIu64 ", \"begin_ns\": %" PRId64 ", \"end_ns\": %" PRId64 "}\n", summary.events,
	       summary.begin_ns, summary.end_ns);
	return 0;
}
