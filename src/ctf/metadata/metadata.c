/* Finds the text of the metadata, and gives it to the front end for its version of CTF. */
#include "ctf/metadata/metadata.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "ctf/metadata/classes.h"
#include "ctf/metadata/json/ctf2.h"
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

CtfMetadata *ctf_metadata_parse(TwBytes contents, const char *path, GError **error)
{
	CtfBuilder builder;
	ctf_builder_init(&builder, path);
	const CtfByteOrder packet_order = ctf_packets_byte_order(contents);
	if (contents.length > CTF_MAX_METADATA_BYTES) {
		ctf_refuse(&builder, 0, "the metadata is larger than %d MiB", CTF_MAX_METADATA_BYTES >> 20);
	} else if (packet_order == CTF_ORDER_UNKNOWN) {
		read_text(&builder, trim_text(contents), packet_order);
	} else {
		g_autoptr(GString) text = g_string_sized_new(contents.length);
		g_autofree char *damage = ctf_packets_unpack(&builder, contents, text);
		read_text(&builder, trim_text((TwBytes){ text->str, text->len }), packet_order);
		/* If too little came before the damage to be of use, the damage is the cause. */
		if (damage && ctf_failed(&builder)) {
			g_clear_pointer(&builder.fault.cause, g_free);
			ctf_fail(&builder, 0, "%s", damage);
		}
	}
	if (!ctf_failed(&builder))
		ctf_complete_classes(&builder);
	return ctf_builder_end(&builder, error);
}

CtfMetadata *ctf_metadata_load(const char *path, GError **error)
{
	g_autoptr(TwFile) file = tw_file_open(path, error);
	if (!file)
		return NULL;
	/* One byte over the limit is enough to be refused. */
	const size_t size = MIN(tw_file_size(file), CTF_MAX_METADATA_BYTES + 1);
	g_autofree uint8_t *contents = g_malloc(size + 1);
	const size_t length = tw_file_read(file, 0, contents, size);
	const int cause = errno;
	if (length < size && cause != 0) {
		g_set_error(error, TW_ERROR, TW_ERROR_IO, "%s: %s", path, g_strerror(cause));
		return NULL;
	}
	return ctf_metadata_parse((TwBytes){ (const char *)contents, length }, path, error);
}
