#include <dlfcn.h>
#include <gio/gio.h>

#include "formats/ftrace/dat.h"

typedef size_t ZstdDecompress(void *out, size_t capacity, const void *in, size_t length);

/* A libtracecmd that could open the file has loaded this already, so building needs no more packages. */
static gpointer find_zstd(G_GNUC_UNUSED gpointer unused)
{
	void *library = dlopen("libzstd.so.1", RTLD_LAZY);
	return library ? dlsym(library, "ZSTD_decompress") : NULL;
}

bool dat_decompress(DatCompression compression, TwBytes stored, uint8_t *out, size_t length)
{
	if (compression == DAT_ZSTD) {
		static GOnce once = G_ONCE_INIT;
		ZstdDecompress *decompress = (ZstdDecompress *)g_once(&once, find_zstd, NULL);
		return decompress && decompress(out, length, stored.data, stored.length) == length;
	}
	g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
	gsize read = 0;
	gsize written = 0;
	return g_converter_convert(G_CONVERTER(zlib), stored.data, stored.length, out, length,
	                           G_CONVERTER_INPUT_AT_END, &read, &written, NULL) == G_CONVERTER_FINISHED &&
	       written == length;
}
