/* Field locations: reading them, and finding the structure where each starts. */
#include "base/bytes.h"
#include "ctf/metadata/json/document.h"

static const char *const scope_names[TW_SCOPE_COUNT + 1] = {
	"packet-header",
	"packet-context",
	"event-record-header",
	"event-record-common-context",
	"event-record-specific-context",
	"event-record-payload",
};

const char *ctf2_scope_name(TwScope scope)
{
	return scope_names[scope];
}

/* A null undoes the name before it, so only leading ones are left. */
static void read_path(Ctf2Document *document, const Ctf2Value *path, Ctf2Location *location)
{
	const size_t length = ctf2_length(path);
	CtfStep *steps = CTF_ARENA_NEW(document->arena, CtfStep, length);
	size_t count = 0;
	bool ends_with_name = false;
	g_autoptr(GString) text = g_string_new(location->has_origin ? scope_names[location->origin] : "");
	for (size_t i = 0; i < length; i++) {
		const Ctf2Value element = ctf2_element(path, i);
		const char *name = ctf2_is(&element, json_type_null) ? NULL : ctf2_name(&element);
		if (name)
			steps[count++].key = ctf_name(0, name);
		else if (count > 0)
			count--;
		else
			location->steps_out++;
		ends_with_name = name != NULL;
		g_string_append_printf(text, "%s%s", text->len > 0 ? "/" : "", name ? name : "..");
	}
	if (!ends_with_name)
		ctf2_fail(path, "must end with a name");
	location->path = (CtfLocation){
		.steps = steps,
		.step_count = count,
		.text = ctf_arena_text(document->arena, tw_bytes_of_string(text)),
		.line = path->line,
	};
}

const Ctf2Location *ctf2_read_location(Ctf2Document *document, const Ctf2Value *value)
{
	if (ctf2_is(value, json_type_array))
		ctf2_refuse_draft(value);
	Ctf2Object object = ctf2_object(value);
	Ctf2Location *location = CTF_ARENA_NEW(document->arena, Ctf2Location, 1);
	const Ctf2Value origin = ctf2_optional(&object, "origin");
	location->has_origin = origin.is_present;
	location->origin = (TwScope)ctf2_choice(&origin, scope_names, 0);
	const Ctf2Value path = ctf2_required(&object, "path");
	read_path(document, &path, location);
	ctf2_report_unknown_properties(&object);
	return ctf_failed(document->builder) ? NULL : location;
}

static CtfNode *enclosing_structure(const CtfNode *node)
{
	CtfNode *outer = node->parent;
	while (outer && outer->field.layout != CTF_STRUCT)
		outer = outer->parent;
	return outer;
}

const CtfNode *ctf2_follow_location(const Ctf2Expansion *expansion, CtfNode *dependent,
                                    const Ctf2Location *location)
{
	CtfBuilder *builder = expansion->document->builder;
	const CtfLocation *path = &location->path;
	CtfNode *start =
		location->has_origin ? expansion->roots[location->origin] : enclosing_structure(dependent);
	if (!start)
		ctf_fail(builder, path->line, "'%.200s' starts in a scope that is absent or comes later", path->text);
	for (size_t i = 0; start && i < location->steps_out; i++)
		start = enclosing_structure(start);
	if (start)
		return ctf_location_link(builder, dependent, start, path);
	ctf_fail(builder, path->line, "'%.200s' leads out of its scope", path->text);
	return NULL;
}
