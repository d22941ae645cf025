/* Writing YAML. Any string reads back as it was, even if it is not UTF-8. */
#pragma once

#include "tracewalk/api.h"

typedef struct TwYamlWriter TwYamlWriter;

/* Begins a document, which is a map whose first key is `version`. */
TwYamlWriter *tw_yaml_writer_new(int64_t version);
/* Frees the writer and returns the document. */
char *tw_yaml_writer_finish(TwYamlWriter *writer);

/* `key` is NULL for an item of a list. */
void tw_yaml_write_string(TwYamlWriter *writer, const char *key, const char *value);
void tw_yaml_write_integer(TwYamlWriter *writer, const char *key, int64_t value);
void tw_yaml_write_bool(TwYamlWriter *writer, const char *key, bool value);
void tw_yaml_begin_map(TwYamlWriter *writer, const char *key);
void tw_yaml_end_map(TwYamlWriter *writer);
void tw_yaml_begin_list(TwYamlWriter *writer, const char *key);
void tw_yaml_end_list(TwYamlWriter *writer);
