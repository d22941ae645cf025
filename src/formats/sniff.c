#include "formats/sniff.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "base/storage.h"
#include "base/text.h"
#include "formats/log/format.h"
#include "formats/packing.h"

enum {
	HEAD_BYTES = 4096,
	/* Text may have a stray control code, but not one in so many bytes. */
	BYTES_TO_A_CONTROL_CODE = 32,
};

static bool is_text(const uint8_t *bytes, size_t length)
{
	size_t controls = 0;
	for (size_t i = 0; i < length; i++)
		controls += bytes[i] < ' ' && !g_ascii_isspace(bytes[i]) && bytes[i] != '\033';
	return controls * BYTES_TO_A_CONTROL_CODE <= length;
}

TwSniffed tw_sniff(const char *path)
{
	static const struct {
		const char *bytes;
		TwSniffed kind;
	} signatures[] = {
		{ "PERFILE2", TW_SNIFFED_PERF },
		{ "2ELIFREP", TW_SNIFFED_PERF },
		{ "PERFFILE", TW_SNIFFED_PERF },
		{ "\xc1\x1f\xfc\xc1", TW_SNIFFED_CTF_STREAM },
		{ "\xc1\xfc\x1f\xc1", TW_SNIFFED_CTF_STREAM },
		{ "\xff\xfe", TW_SNIFFED_UTF16 },
		{ "\xfe\xff", TW_SNIFFED_UTF16 },
		{ "\x04\x22\x4d\x18", TW_SNIFFED_FOREIGN_PACKED }, /* lz4 */
		{ "7z\xbc\xaf\x27\x1c", TW_SNIFFED_FOREIGN_PACKED },
		{ "Rar!\x1a\x07", TW_SNIFFED_FOREIGN_PACKED },
	};
	g_autoptr(TwFile) file = tw_file_open(path, NULL);
	if (!file)
		return TW_SNIFFED_UNREADABLE;
	uint8_t head[HEAD_BYTES] = { 0 };
	const size_t length = tw_file_read(file, 0, head, sizeof head);
	if (length == 0)
		return tw_file_size(file) == 0 ? TW_SNIFFED_EMPTY : TW_SNIFFED_UNREADABLE;
	for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++)
		if (memcmp(head, signatures[i].bytes, strlen(signatures[i].bytes)) == 0)
			return signatures[i].kind;
	if (is_text(head, length))
		return TW_SNIFFED_TEXT;
	return tw_packing_of(path) == TW_PACKING_NONE ? TW_SNIFFED_BINARY : TW_SNIFFED_PACKED;
}

bool tw_may_be_log(const char *path)
{
	g_autofree char *name = g_path_get_basename(path);
	return !g_str_equal(name, "metadata") && tw_sniff(path) == TW_SNIFFED_TEXT;
}

static bool refuse_perf(const char *path, bool is_copy, GError **error)
{
	const char *input = is_copy ? "perf.data" : path;
	/* Into the current folder, since the recording's may not be writable. */
	g_autofree char *name = g_path_get_basename(input);
	g_autofree char *output = g_strconcat(name[0] == '-' ? "./" : "", name, ".ctf", NULL);
	g_autofree char *from = tw_shell_quote(input);
	g_autofree char *to = tw_shell_quote(output);
	g_autofree char *safe_path = tw_text_safe(path);
	g_set_error(error, TW_ERROR, TW_ERROR_UNSUPPORTED,
	            "%s: this is a recording of perf, which must be converted to CTF. %s: "
	            "perf data convert -i %s --to-ctf %s && tracewalk %s",
	            safe_path, is_copy ? "Save it, unpacked, as perf.data and run" : "Run", from, to, to);
	return false;
}

static bool refuse_unreadable(const char *path, GError **error)
{
	g_autoptr(TwFile) file = tw_file_open(path, error);
	uint8_t byte = 0;
	errno = 0;
	if (file)
		tw_fail_on_path(error, "read", path, tw_file_read(file, 0, &byte, 1) == 0 && errno ? errno : EIO);
	return false;
}

bool tw_refuse_file(const char *path, bool is_copy, GError **error)
{
	static const char *const causes[] = {
		[TW_SNIFFED_EMPTY] = "it is empty",
		[TW_SNIFFED_TEXT] = "it is text, but the lines at its start have no time in a form that is known. "
							"'tracewalk formats' "
							"lists those of logs, and tracewalk-logs(5) says how to add one",
		[TW_SNIFFED_BINARY] =
			"it is binary, but no trace.dat or archive, and has no CTF `metadata` beside it. "
			"If it is a bare capture, name its metadata with --metadata",
		[TW_SNIFFED_CTF_STREAM] = "it is a CTF stream, with no file named `metadata` beside it. Name its "
								  "metadata with --metadata",
		[TW_SNIFFED_UTF16] = "it is text in UTF-16. Convert it with 'iconv -f UTF-16 -t UTF-8'",
		[TW_SNIFFED_PACKED] = "it is packed twice over. Unpack it once by hand",
		[TW_SNIFFED_FOREIGN_PACKED] = "it is packed with lz4, 7-Zip or RAR. Unpack it by hand",
	};
	const TwSniffed kind = tw_sniff(path);
	if (kind == TW_SNIFFED_UNREADABLE)
		return refuse_unreadable(path, error);
	if (kind == TW_SNIFFED_PERF)
		return refuse_perf(path, is_copy, error);
	g_autofree char *quote = kind == TW_SNIFFED_TEXT ? log_quote_file(path) : NULL;
	g_set_error(error, TW_ERROR, TW_ERROR_NOT_FOUND, "%s: not a trace: %s%s%s", path, causes[kind],
	            quote ? "; " : "", quote ? quote : "");
	return false;
}
