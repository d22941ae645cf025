/* Finds the text of the metadata, and gives it to the front end for its version of CTF. */
#include "ctf/metadata/metadata.h"

#include <errno.h>
#include <string.h>

#include "base/bytes.h"
#include "base/file.h"
#include "ctf/metadata/classes.h"
#include "ctf/metadata/json/ctf2.h"
#include "ctf/metadata/prefix.h"
#include "ctf/metadata/tsdl/tsdl.h"

static TwBytes trim_text(TwBytes text)
{
	static const char byte_order_mark[] = "\xEF\xBB\xBF";
	const size_t mark_length = sizeof byte_order_mark - 1;
	if (text.length >= mark_length && memcmp(text.data, byte_order_mark, mark_length) == 0)
		text = (TwBytes){ text.data + mark_length, text.length - mark_length };
	while (text.length > 0 &&
	       (text.data[text.length - 1] == '\0' || g_ascii_isspace(text.data[text.length - 1])))
		text.length--;
	return text;
}

static bool is_utf16(TwBytes text)
{
	return text.length >= 2 &&
	       (memcmp(text.data, "\xFF\xFE", 2) == 0 || memcmp(text.data, "\xFE\xFF", 2) == 0);
}

static void read_text(CtfBuilder *builder, TwBytes text, CtfByteOrder packet_order)
{
	if (ctf_failed(builder))
		return;
	if (text.length == 0)
		ctf_fail(builder, 0, "the metadata is empty");
	else if (is_utf16(text))
		ctf_fail(builder, 0, "the metadata is in UTF-16; save it as UTF-8");
	else if (ctf2_recognise(text))
		ctf2_read(builder, text);
	else
		tsdl_read(builder, text, packet_order);
}

/* If `is_growing`, without what is only half written. */
static TwBytes usable_text(TwBytes text, bool is_growing)
{
	text = trim_text(text);
	if (is_growing && !is_utf16(text))
		text.length = ctf_whole_declarations_length(text);
	return text;
}

static TwBytes usable_contents(TwBytes contents, bool is_growing)
{
	if (is_growing && ctf_packets_byte_order(contents) != CTF_ORDER_UNKNOWN)
		contents.length = ctf_packets_whole_length(contents);
	return contents;
}

static CtfMetadata *parse(TwBytes contents, const char *path, bool is_growing, GError **error)
{
	CtfBuilder builder;
	ctf_builder_init(&builder, path);
	const CtfByteOrder packet_order = ctf_packets_byte_order(contents);
	if (contents.length > CTF_MAX_METADATA_BYTES) {
		ctf_refuse(&builder, 0, "the metadata is larger than %d MiB", CTF_MAX_METADATA_BYTES >> 20);
	} else if (packet_order == CTF_ORDER_UNKNOWN) {
		read_text(&builder, usable_text(contents, is_growing), packet_order);
	} else {
		g_autoptr(GString) text = g_string_sized_new(contents.length);
		g_autofree char *damage = ctf_packets_unpack(&builder, usable_contents(contents, is_growing), text);
		read_text(&builder, usable_text(tw_bytes_of_string(text), is_growing), packet_order);
		/* If too little came before the damage to be of use, the damage is the cause. */
		if (damage && ctf_failed(&builder)) {
			ctf_forget_fault(&builder);
			ctf_fail(&builder, 0, "%s", damage);
		}
	}
	if (!ctf_failed(&builder))
		ctf_complete_classes(&builder);
	return ctf_builder_end(&builder, error);
}

CtfMetadata *ctf_metadata_parse(TwBytes contents, const char *path, GError **error)
{
	return parse(contents, path, false, error);
}

GString *ctf_metadata_read(const char *path, GError **error)
{
	g_autoptr(TwFile) file = tw_file_open(path, error);
	if (!file)
		return NULL;
	/* One byte over the limit is enough to be refused. */
	const size_t size = MIN(tw_file_size(file), CTF_MAX_METADATA_BYTES + 1);
	g_autoptr(GString) contents = g_string_sized_new(size);
	const size_t length = tw_file_read(file, 0, (uint8_t *)contents->str, size);
	const int cause = errno;
	if (length < size && cause != 0) {
		g_set_error(error, TW_ERROR, TW_ERROR_IO, "%s: %s", path, g_strerror(cause));
		return NULL;
	}
	return g_string_set_size(g_steal_pointer(&contents), length);
}

CtfMetadata *ctf_metadata_load(const char *path, GError **error)
{
	g_autoptr(GString) contents = ctf_metadata_read(path, error);
	return contents ? parse(tw_bytes_of_string(contents), path, false, error) : NULL;
}

GString *ctf_metadata_whole_text(TwBytes contents, bool *has_rest)
{
	const TwBytes usable = usable_contents(contents, true);
	g_autoptr(GString) unpacked = g_string_new(NULL);
	TwBytes text = usable;
	if (ctf_packets_byte_order(contents) != CTF_ORDER_UNKNOWN) {
		CtfBuilder builder;
		ctf_builder_init(&builder, "");
		g_free(ctf_packets_unpack(&builder, usable, unpacked));
		ctf_metadata_free(ctf_builder_end(&builder, NULL));
		text = tw_bytes_of_string(unpacked);
	}
	const TwBytes whole = usable_text(text, true);
	*has_rest = usable.length < contents.length || whole.length < trim_text(text).length;
	return g_string_new_len(whole.data, (gssize)whole.length);
}

CtfMetadata *ctf_metadata_parse_growing(TwBytes contents, const char *path, GError **error)
{
	g_autoptr(GError) fault = NULL;
	CtfMetadata *metadata = parse(contents, path, true, &fault);
	if (metadata)
		return metadata;
	/* Events are declared last, so until there is one, what is missing may still come. */
	bool has_rest = false;
	g_autoptr(GString) text = ctf_metadata_whole_text(contents, &has_rest);
	if (fault->code != TW_ERROR_INVALID || is_utf16(tw_bytes_of_string(text)) ||
	    g_regex_match_simple("\\bevent\\s*\\{|\"event-record-class\"", text->str, G_REGEX_RAW, 0))
		g_propagate_error(error, g_steal_pointer(&fault));
	return NULL;
}
