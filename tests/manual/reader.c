#include "tests/manual/reader.h"

#include <criterion/criterion.h>
#include <unistd.h>

#include "tests/sync/world.h"

/* Links, not copies, so that the pages share what the cache has of the demo. */
static const struct {
	const char *name;
	const char *recipe; /* $0 is the demo. */
} fixtures[] = {
	{ "demo", "ln -s \"$0\" demo && mkdir data && ln -s \"$0\" data/demo" },
	{ "kernel/", "ln -s \"$0/kernel\" kernel" },
	{ "ust/", "ln -s \"$0/ust\" ust" },
	{ "app.log", "ln -s \"$0/shop.log\" app.log" },
	{ "capture.tar.xz", "XZ_OPT=-0 tar -cJf capture.tar.xz -C \"$0\" ust" },
};

static bool runs_with(const Page *page, const char *name)
{
	for (guint i = 0; i < page->examples->len; i++) {
		const Example *example = g_ptr_array_index(page->examples, i);
		if (example->kind == EXAMPLE_SHELL && strstr(example->text, name))
			return true;
	}
	return false;
}

static void write_two_machines(void)
{
	Host hosts[] = { { .folder = "host-a", .name = "web" },
		             { .folder = "host-b", .name = "db", .offset = 3 * TW_SECOND } };
	g_auto(World) world = world_new(hosts, G_N_ELEMENTS(hosts), 1);
	world_talk(&world, &hosts[0], &hosts[1], 50, 100 * MICROSECOND);
	world_open(&world);
	for (size_t i = 0; i < G_N_ELEMENTS(hosts); i++)
		test_copy(test_path(world.folder, hosts[i].folder), hosts[i].folder);
}

void reader_begin(const Page *page)
{
	const char *home = test_folder();
	cr_assert_eq(chdir(home), 0);
	g_setenv("HOME", home, TRUE);
	g_setenv("XDG_CONFIG_HOME", test_path(home, ".config"), TRUE);
	g_setenv("XDG_DATA_HOME", test_path(home, ".local/share"), TRUE);
	g_setenv("XDG_STATE_HOME", test_path(home, ".local/state"), TRUE);
	for (size_t i = 0; i < G_N_ELEMENTS(fixtures); i++) {
		if (!runs_with(page, fixtures[i].name))
			continue;
		g_autoptr(TestRun) run = TEST_RUN("sh", "-c", fixtures[i].recipe, test_demo());
		cr_assert_eq(run->status, 0, "%s: %s", fixtures[i].name, run->err);
	}
	if (runs_with(page, "host-a"))
		write_two_machines();
}

void reader_save(const Example *example)
{
	test_write_text(test_path(g_getenv("HOME"), example->path), example->text);
}

void reader_install(const char *program)
{
	g_autofree char *folder = g_path_get_dirname(program);
	g_autofree char *path = g_strconcat(folder, ":", g_getenv("PATH"), NULL);
	g_setenv("PATH", path, TRUE);
}
