/* Writing YAML through libyaml's emitter, into memory. */
#include "base/yaml_writer.h"

#include <inttypes.h>
#include <string.h>
#include <yaml.h>

#include "base/text.h"

struct TwYamlWriter {
	yaml_emitter_t emitter;
	GString *text;
};

static int collect(void *text, unsigned char *buffer, size_t size)
{
	g_string_append_len(text, (const char *)buffer, (gssize)size);
	return 1;
}

static void emit(TwYamlWriter *writer, yaml_event_t *event)
{
	/* Writing to memory fails only if the calls are out of order. */
	if (!yaml_emitter_emit(&writer->emitter, event))
		g_error("cannot write YAML: %s", writer->emitter.problem);
}

static void emit_scalar(TwYamlWriter *writer, const char *text, const char *tag, yaml_scalar_style_t style)
{
	yaml_event_t event;
	yaml_scalar_event_initialize(&event, NULL, (const yaml_char_t *)tag, (const yaml_char_t *)text,
	                             (int)strlen(text), tag == NULL, tag == NULL, style);
	emit(writer, &event);
}

static void emit_string(TwYamlWriter *writer, const char *text, yaml_scalar_style_t style)
{
	g_autofree char *safe = tw_text_safe(text);
	if (g_str_equal(safe, text)) {
		emit_scalar(writer, text, NULL, style);
	} else if (g_utf8_validate(text, -1, NULL)) {
		/* Escapes keep the file safe to print. */
		yaml_emitter_set_unicode(&writer->emitter, 0);
		emit_scalar(writer, text, NULL, YAML_DOUBLE_QUOTED_SCALAR_STYLE);
		yaml_emitter_set_unicode(&writer->emitter, 1);
	} else {
		g_autofree char *encoded = g_base64_encode((const guchar *)text, strlen(text));
		emit_scalar(writer, encoded, "tag:yaml.org,2002:binary", YAML_DOUBLE_QUOTED_SCALAR_STYLE);
	}
}

static void emit_key(TwYamlWriter *writer, const char *key)
{
	if (key)
		emit_string(writer, key, YAML_ANY_SCALAR_STYLE);
}

TwYamlWriter *tw_yaml_writer_new(int64_t version)
{
	TwYamlWriter *writer = g_new0(TwYamlWriter, 1);
	writer->text = g_string_new(NULL);
	yaml_emitter_initialize(&writer->emitter);
	yaml_emitter_set_output(&writer->emitter, collect, writer->text);
	yaml_emitter_set_unicode(&writer->emitter, 1);
	yaml_emitter_set_width(&writer->emitter, -1);

	yaml_event_t event;
	yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING);
	emit(writer, &event);
	yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1);
	emit(writer, &event);
	tw_yaml_begin_map(writer, NULL);
	tw_yaml_write_integer(writer, "version", version);
	return writer;
}

char *tw_yaml_writer_finish(TwYamlWriter *writer)
{
	yaml_event_t event;
	tw_yaml_end_map(writer);
	yaml_document_end_event_initialize(&event, 1);
	emit(writer, &event);
	yaml_stream_end_event_initialize(&event);
	emit(writer, &event);
	yaml_emitter_delete(&writer->emitter);
	char *text = g_string_free(writer->text, FALSE);
	g_free(writer);
	return text;
}

void tw_yaml_write_string(TwYamlWriter *writer, const char *key, const char *value)
{
	emit_key(writer, key);
	/* Always quoted, so that no reader takes "no" or "1.0" for anything but text. */
	emit_string(writer, value, YAML_DOUBLE_QUOTED_SCALAR_STYLE);
}

void tw_yaml_write_integer(TwYamlWriter *writer, const char *key, int64_t value)
{
	g_autofree char *digits = g_strdup_printf("%" PRId64, value);
	emit_key(writer, key);
	emit_scalar(writer, digits, NULL, YAML_PLAIN_SCALAR_STYLE);
}

void tw_yaml_write_bool(TwYamlWriter *writer, const char *key, bool value)
{
	emit_key(writer, key);
	emit_scalar(writer, value ? "true" : "false", NULL, YAML_PLAIN_SCALAR_STYLE);
}

void tw_yaml_begin_map(TwYamlWriter *writer, const char *key)
{
	yaml_event_t event;
	emit_key(writer, key);
	yaml_mapping_start_event_initialize(&event, NULL, NULL, 1, YAML_BLOCK_MAPPING_STYLE);
	emit(writer, &event);
}

void tw_yaml_end_map(TwYamlWriter *writer)
{
	yaml_event_t event;
	yaml_mapping_end_event_initialize(&event);
	emit(writer, &event);
}

void tw_yaml_begin_list(TwYamlWriter *writer, const char *key)
{
	yaml_event_t event;
	emit_key(writer, key);
	yaml_sequence_start_event_initialize(&event, NULL, NULL, 1, YAML_BLOCK_SEQUENCE_STYLE);
	emit(writer, &event);
}

void tw_yaml_end_list(TwYamlWriter *writer)
{
	yaml_event_t event;
	yaml_sequence_end_event_initialize(&event);
	emit(writer, &event);
}
