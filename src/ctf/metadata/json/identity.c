/* The namespace, name and uid that tell whether two traces, clocks or origins are the same. */
#include "base/bytes.h"
#include "ctf/metadata/json/document.h"

static const char *read_part(Ctf2Object *object, const char *key)
{
	const Ctf2Value value = ctf2_optional(object, key);
	return ctf2_name(&value);
}

Ctf2Identity ctf2_read_identity(Ctf2Object *object)
{
	Ctf2Identity identity = { .space = read_part(object, "namespace") };
	identity.name = read_part(object, "name");
	identity.uid = read_part(object, "uid");
	return identity;
}

static void append_part(GString *text, const char *part)
{
	g_string_append_uri_escaped(text, part, ",: ", TRUE);
}

const char *ctf2_identity_text(CtfArena *arena, Ctf2Identity identity)
{
	if (!identity.uid)
		return NULL;
	const char *name = identity.name ? identity.name : "";
	g_autoptr(GString) text = g_string_new(NULL);
	/* Where the identity is only a UUID, it must equal that of CTF 1.8. */
	if (g_uuid_string_is_valid(identity.uid) &&
	    (identity.space ? g_str_equal(identity.space, CTF2_LTTNG_NAMESPACE) : name[0] == '\0')) {
		g_string_ascii_down(g_string_assign(text, identity.uid));
	} else {
		if (identity.space) {
			append_part(text, identity.space);
			g_string_append_c(text, '/');
		}
		append_part(text, name);
		append_part(g_string_append_c(text, '/'), identity.uid);
	}
	return ctf_arena_text(arena, tw_bytes_of_string(text));
}
