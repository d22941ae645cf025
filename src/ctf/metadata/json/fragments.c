/* The kinds of fragment, and the order in which they may come. */
#include "ctf/metadata/json/document.h"

#include <inttypes.h>
#include <string.h>

#include "base/value.h"
#include "ctf/metadata/classes.h"
#include "trace/log_level.h"

static void read_uuid(CtfMetadata *metadata, const Ctf2Value *value)
{
	if (ctf2_length(value) != CTF_UUID_SIZE) {
		ctf2_fail(value, "must have %d bytes", CTF_UUID_SIZE);
		return;
	}
	g_autoptr(GString) text = g_string_new(NULL);
	for (size_t i = 0; i < CTF_UUID_SIZE; i++) {
		const Ctf2Value byte = ctf2_element(value, i);
		metadata->uuid[i] = (uint8_t)ctf2_integer(&byte, 0, UINT8_MAX, 0);
		g_string_append_printf(text, "%s%02x", i >= 4 && i <= 10 && i % 2 == 0 ? "-" : "", metadata->uuid[i]);
	}
	metadata->has_uuid = true;
	/* As in CTF 1.8, unless the trace class has an identity. */
	metadata->trace_uid = ctf2_keep(value, text->str);
}

static void read_preamble(Ctf2Document *document, Ctf2Object *fragment)
{
	if (document->has_preamble)
		ctf2_fail(&fragment->value, "there can be only one");
	document->has_preamble = true;
	const Ctf2Value version = ctf2_required(fragment, "version");
	const uint64_t number = ctf2_unsigned(&version, 2);
	if (number != 2)
		ctf2_refuse(&version, "CTF %" PRIu64 " is not supported; only 2 is", number);
	const Ctf2Value uuid = ctf2_optional(fragment, "uuid");
	if (uuid.is_present)
		read_uuid(document->builder->metadata, &uuid);
}

static void read_alias(Ctf2Document *document, Ctf2Object *fragment)
{
	const Ctf2Value name_value = ctf2_required(fragment, "name");
	const char *name = ctf2_name(&name_value);
	const Ctf2Value class_value = ctf2_required(fragment, "field-class");
	const Ctf2Class *class = ctf2_read_field_class(document, &class_value);
	if (!name || !class)
		return;
	Ctf2Alias *alias = CTF_ARENA_NEW(document->arena, Ctf2Alias, 1);
	*alias = (Ctf2Alias){ ctf_name(document->aliases, name), class };
	if (ctf_names_add(&document->builder->names, &alias->name))
		ctf2_violation(&fragment->value, "the name is declared again; the first declaration is used");
}

static void read_environment_entry(const Ctf2Value *value)
{
	TwEnvEntry entry = { .name = ctf2_keep(value, value->key) };
	if (ctf2_is(value, json_type_int)) {
		const Ctf2Integer number = ctf2_integer(value, INT64_MIN, UINT64_MAX, 0);
		entry.value = number > INT64_MAX
		                  ? (TwValue){ .kind = TW_VALUE_UNSIGNED, .unsigned_int = (uint64_t)number }
		                  : (TwValue){ .kind = TW_VALUE_SIGNED, .signed_int = (int64_t)number };
	} else if (ctf2_is(value, json_type_string)) {
		const char *text = ctf2_keep(value, json_object_get_string(value->json));
		entry.value = tw_value_string(text);
	} else {
		ctf2_violation(value, "must be a string or a 64-bit integer; it is ignored");
		return;
	}
	g_array_append_val(value->builder->metadata->env, entry);
}

static void read_environment(const Ctf2Value *value)
{
	if (!ctf2_prefer(value, json_type_object))
		return;
	for (const struct lh_entry *property = ctf2_first_property(value->json); property;
	     property = property->next) {
		const Ctf2Value entry = ctf2_property(value, ctf2_key(property));
		read_environment_entry(&entry);
	}
}

static CtfField *read_scope(Ctf2Expansion *expansion, Ctf2Object *fragment, TwScope scope)
{
	static const char *const keys[TW_SCOPE_COUNT] = {
		"packet-header-field-class",       "packet-context-field-class",
		"event-record-header-field-class", "event-record-common-context-field-class",
		"specific-context-field-class",    "payload-field-class",
	};
	const Ctf2Value value = ctf2_optional(fragment, keys[scope]);
	return ctf2_expand_scope(expansion, scope, &value);
}

static Ctf2Expansion begin_expansion(Ctf2Document *document, const Ctf2Object *fragment)
{
	return (Ctf2Expansion){
		.document = document,
		.fragment = fragment->value.key,
		.roots[TW_SCOPE_PACKET_HEADER] = (CtfNode *)document->builder->metadata->packet_header,
	};
}

static void read_trace_class(Ctf2Document *document, Ctf2Object *fragment)
{
	CtfMetadata *metadata = document->builder->metadata;
	if (document->has_trace_class)
		ctf2_fail(&fragment->value, "there can be only one");
	if (metadata->stream_classes->len > 0)
		ctf2_fail(&fragment->value, "it must come before every data-stream-class");
	document->has_trace_class = true;
	const char *uid = ctf2_identity_text(metadata->arena, ctf2_read_identity(fragment));
	if (uid)
		metadata->trace_uid = uid;
	const Ctf2Value environment = ctf2_optional(fragment, "environment");
	read_environment(&environment);
	Ctf2Expansion expansion = begin_expansion(document, fragment);
	metadata->packet_header = read_scope(&expansion, fragment, TW_SCOPE_PACKET_HEADER);
}

static uint64_t read_id(Ctf2Object *fragment, const char *key)
{
	const Ctf2Value id = ctf2_optional(fragment, key);
	return ctf2_unsigned(&id, 0);
}

static const CtfClock *read_default_clock(const Ctf2Document *document, Ctf2Object *fragment, CtfRoles roles)
{
	static const CtfClock implicit = { .name = "default", .frequency = 1000000000 };
	const Ctf2Value id = ctf2_optional(fragment, "default-clock-class-id");
	const CtfClock *clock = ctf2_find_clock(document, &id);
	if (!(roles & (CTF_ROLE_BIT(CTF_ROLE_TIMESTAMP) | CTF_ROLE_BIT(CTF_ROLE_END_TIMESTAMP))))
		return NULL;
	if (!clock)
		ctf2_violation(&fragment->value, "its timestamps need a 'default-clock-class-id'; 1 GHz is assumed");
	return clock ? clock : &implicit;
}

static void read_stream_class(Ctf2Document *document, Ctf2Object *fragment)
{
	const Ctf2Value clock_name = ctf2_property(&fragment->value, "default-clock-class-name");
	if (clock_name.is_present)
		ctf2_refuse_draft(&clock_name);
	ctf2_read_identity(fragment);
	const uint64_t id = read_id(fragment, "id");
	Ctf2Expansion expansion = begin_expansion(document, fragment);
	CtfField *packet_context = read_scope(&expansion, fragment, TW_SCOPE_PACKET_CONTEXT);
	CtfField *event_header = read_scope(&expansion, fragment, TW_SCOPE_EVENT_HEADER);
	CtfField *common_context = read_scope(&expansion, fragment, TW_SCOPE_COMMON_CONTEXT);
	const CtfClock *clock = read_default_clock(
		document, fragment, ctf_field_roles_within(packet_context) | ctf_field_roles_within(event_header));
	CtfStreamClass *stream_class = ctf_add_stream_class(document->builder, id, fragment->value.line);
	if (!stream_class)
		return;
	stream_class->clock = clock;
	stream_class->packet_context = packet_context;
	stream_class->event_header = event_header;
	stream_class->common_context = common_context;
}

/* Attributes are free-form, so one of another type is no fault. */
static const char *find_attribute(const Ctf2Object *fragment, const char *key)
{
	static const char *const namespaces[] = { "babeltrace.org,2020", CTF2_LTTNG_NAMESPACE };
	const Ctf2Value attributes = ctf2_property(&fragment->value, "attributes");
	for (size_t i = 0; i < G_N_ELEMENTS(namespaces); i++) {
		const Ctf2Value space = ctf2_property(&attributes, namespaces[i]);
		const Ctf2Value attribute = ctf2_property(&space, key);
		if (ctf2_is(&attribute, json_type_string))
			return ctf2_string(&attribute);
	}
	return NULL;
}

static void read_event_class(Ctf2Document *document, Ctf2Object *fragment)
{
	const Ctf2Identity identity = ctf2_read_identity(fragment);
	const uint64_t id = read_id(fragment, "id");
	const uint64_t stream_id = read_id(fragment, "data-stream-class-id");
	CtfStreamClass *stream_class = ctf_find_stream_class(document->builder, stream_id);
	if (!stream_class) {
		ctf2_fail(&fragment->value, "no earlier data-stream-class has the id %" PRIu64, stream_id);
		return;
	}
	Ctf2Expansion expansion = begin_expansion(document, fragment);
	expansion.roots[TW_SCOPE_PACKET_CONTEXT] = (CtfNode *)stream_class->packet_context;
	expansion.roots[TW_SCOPE_EVENT_HEADER] = (CtfNode *)stream_class->event_header;
	expansion.roots[TW_SCOPE_COMMON_CONTEXT] = (CtfNode *)stream_class->common_context;
	const CtfField *context = read_scope(&expansion, fragment, TW_SCOPE_SPECIFIC_CONTEXT);
	const CtfField *payload = read_scope(&expansion, fragment, TW_SCOPE_PAYLOAD);
	CtfEventClass *event_class =
		ctf_add_event_class(document->builder, stream_class, id, fragment->value.line);
	if (!event_class)
		return;
	TwEventType *type = &event_class->type;
	type->scopes[TW_SCOPE_SPECIFIC_CONTEXT] = (const TwFieldType *)context;
	type->scopes[TW_SCOPE_PAYLOAD] = (const TwFieldType *)payload;
	type->name = identity.name ? identity.name : "";
	type->log_level = tw_log_level_named(find_attribute(fragment, "log-level"));
	const char *uri = find_attribute(fragment, "emf-uri");
	type->model_uri = uri ? ctf2_keep(&fragment->value, uri) : NULL;
}

typedef struct {
	const char *type;
	const char *naming_key; /* The property that tells it from others of its type; or NULL. */
	void (*read)(Ctf2Document *document, Ctf2Object *fragment);
} FragmentKind;

static const FragmentKind *find_kind(const Ctf2Value *value)
{
	static const FragmentKind kinds[] = {
		{ "preamble", NULL, read_preamble },
		{ "field-class-alias", "name", read_alias },
		{ "trace-class", NULL, read_trace_class },
		{ "clock-class", "id", ctf2_read_clock_class },
		{ "data-stream-class", "id", read_stream_class },
		{ "event-record-class", "name", read_event_class },
	};
	Ctf2Object fragment = ctf2_object(value);
	const Ctf2Value type_value = ctf2_required(&fragment, "type");
	const char *type = ctf2_string(&type_value);
	for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
		if (g_strcmp0(kinds[i].type, type) == 0)
			return &kinds[i];
	if (type)
		ctf2_fail(value, "the type '%.200s' is unknown", type);
	return NULL;
}

static char *name_fragment(const FragmentKind *kind, const Ctf2Value *value)
{
	const Ctf2Value name = kind->naming_key ? ctf2_property(value, kind->naming_key) : (Ctf2Value){ 0 };
	if (ctf2_is(&name, json_type_string))
		return g_strdup_printf("%s '%.100s'", kind->type, json_object_get_string(name.json));
	if (ctf2_is(&name, json_type_int))
		return g_strdup_printf("%s %s", kind->type, json_object_get_string(name.json));
	return g_strdup(kind->type);
}

void ctf2_read_fragment(Ctf2Document *document, json_object *json)
{
	Ctf2Value value = {
		.builder = document->builder,
		.json = json,
		.is_present = true,
		.line = ctf2_line_of(json),
		.key = "fragment",
	};
	const FragmentKind *kind = find_kind(&value);
	if (!kind)
		return;
	g_autofree char *name = name_fragment(kind, &value);
	value.key = name;
	if (!document->has_preamble && kind->read != read_preamble)
		ctf2_fail(&value, "the first fragment must be the preamble");
	Ctf2Object fragment = ctf2_extensible_object(&value);
	ctf2_required(&fragment, "type");
	kind->read(document, &fragment);
	ctf2_report_unknown_properties(&fragment);
}
