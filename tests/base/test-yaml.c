/* Reading and writing YAML. */
#include <criterion/criterion.h>

#include "base/text.h"
#include "base/yaml.h"
#include "base/yaml_writer.h"

typedef struct {
	const char *name;
	int64_t size;
	bool is_bold;
} Sample;

static bool read_sample(const TwYaml *root, Sample *sample, GError **error)
{
	static const char *const keys[] = { "version", "name", "size", "bold", NULL };
	return tw_yaml_expect_version(root, 1, error) && tw_yaml_expect_keys(root, keys, error) &&
	       tw_yaml_read_string(tw_yaml_find(root, "name"), &sample->name, error) &&
	       tw_yaml_read_integer(tw_yaml_find(root, "size"), &sample->size, error) &&
	       tw_yaml_read_bool(tw_yaml_find(root, "bold"), &sample->is_bold, error);
}

static void expect_sample(const char *text, size_t length)
{
	g_autoptr(TwYaml) root = tw_yaml_parse("f.yaml", text, length, NULL);
	Sample sample = { 0 };
	cr_assert(root && read_sample(root, &sample, NULL), "%s", text);
	cr_expect_str_eq(sample.name, "é");
	cr_expect(sample.size == -3 && sample.is_bold);
}

static void expect_fault(const char *text, const char *message)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(TwYaml) root = tw_yaml_parse("f.yaml", text, strlen(text), &error);
	Sample sample = { 0 };
	cr_assert_not(root && read_sample(root, &sample, &error), "%s", text);
	cr_expect(g_pattern_match_simple(message, error->message), "%s", error->message);
}

Test(yaml, files_read_alike_however_they_were_saved)
{
	static const char *const texts[] = {
		"version: 1\nname: é\nsize: -3\nbold: yes",
		"\ufeffversion: 1\r\nname: é\r\nsize: -3\r\nbold: True\r\n",
		"# a\n---\n{version: 1, name: 'é', size: \"-3\", bold: on}\n---\n",
	};
	for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
		expect_sample(texts[i], strlen(texts[i]));
	static const char *const encodings[] = { "UTF-16LE", "UTF-16BE" };
	for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
		gsize length = 0;
		g_autofree char *wide = g_convert(texts[1], -1, encodings[i], "UTF-8", NULL, &length, NULL);
		expect_sample(wide, length);
	}
}

Test(yaml, faults_name_the_line_and_the_cause)
{
	static const char *const cases[][2] = {
		{ "", "f.yaml:1: the file is empty*" },
		{ "name: a", "f.yaml:1: 'version' is missing; add the line 'version: 1'" },
		{ "```yaml\nversion: 1", "f.yaml:1: *Markdown*" },
		{ "version:\u00a01\nname: a", "f.yaml:2: *no-break space*" },
		{ "version: 1\n\u00a0name: a", "f.yaml:2: *no-break space*" },
		{ "- a", "f.yaml:1: expected a map*not a list" },
		{ "version: 2", "f.yaml:1: this is version 2*" },
		{ "version: 1\nnmae: a", "f.yaml:2: unknown key 'nmae'; did you mean 'name'?" },
		{ "version: 1\n\"\\e\": a", "f.yaml:2: unknown key '\\x1b'; use one of version, name*" },
		{ "version: 1\nsize: 1\nsize: 2", "f.yaml:3: 'size' is given twice, first on line 2*" },
		{ "version: 1\nsize: 9223372036854775808", "f.yaml:2: 'size' must be a whole number*" },
		{ "version: 1\nbold:", "f.yaml:2: 'bold' must be true or false, but it is empty" },
		{ "version: 1\nname: [a]", "f.yaml:2: 'name' must be a single value, not a list" },
		{ "version: 1\nname:\n\ta: b", "f.yaml:3: *tab*" },
		{ "version: 1\nname: \"a\n\n", "f.yaml:4: *begins on line 2*" },
		{ "version: 1\nname: caf\xe9\n\n", "f.yaml:2: *UTF-8" },
		{ "version: 1\nname: \"\\0\"", "f.yaml:2: *NUL*" },
		{ "version: 1\n---\nname: a", "f.yaml:3: a second document*" },
		{ "a: &a [*a]", "f.yaml:1: this alias names no earlier anchor*" },
		{ "[a]: b", "f.yaml:1: a key must be text*" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		expect_fault(cases[i][0], cases[i][1]);
}

Test(yaml, aliases_work_within_limits)
{
	g_autoptr(GString) text = g_string_new("a0: &a0 {k: v}\na1: &a1 [*a0, *a0]\n");
	g_autoptr(TwYaml) root = tw_yaml_parse("f.yaml", text->str, text->len, NULL);
	cr_expect_str_eq(tw_yaml_text(tw_yaml_find(tw_yaml_child(tw_yaml_find(root, "a1"), 1), "k")), "v");
	for (int i = 2; i < 40; i++)
		g_string_append_printf(text, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
	expect_fault(text->str, "*aliases make this file too large");
	g_autofree char *deep = g_strnfill(100000, '[');
	expect_fault(deep, "*nested too deeply");
}

static void expect_round_trip(const char *value)
{
	TwYamlWriter *writer = tw_yaml_writer_new(1);
	tw_yaml_write_string(writer, value, value);
	g_autofree char *text = tw_yaml_writer_finish(writer);
	g_autoptr(TwYaml) root = tw_yaml_parse("f.yaml", text, strlen(text), NULL);
	cr_assert(root && tw_yaml_find(root, value), "%s", text);
	cr_expect_str_eq(tw_yaml_text(tw_yaml_find(root, value)), value);
	g_autofree char *safe = tw_text_safe(g_strdelimit(text, "\n", ' '));
	cr_expect_str_eq(text, safe);
}

Test(yaml, any_string_reads_back_and_the_file_is_safe_to_show)
{
	static const char *const pieces[] = {
		"a",
		" ",
		"\n",
		"\r",
		"\t",
		"\x1b",
		"\xff",
		"\xc2\x85",
		"\xe2\x80\xa8",
		"\xe2\x80\x8f",
		"\ufeff",
		"\xef\xbf\xbf",
		"漢",
		"🙂",
		": ",
		"#",
		"\"",
		"'",
		"\\",
		"- ",
		"null",
		"---",
		"*",
	};
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	for (int i = 0; i < 2000; i++) {
		g_autoptr(GString) value = g_string_new(NULL);
		for (int length = i % 6; length > 0; length--)
			g_string_append(value, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
		expect_round_trip(value->str);
	}
}
