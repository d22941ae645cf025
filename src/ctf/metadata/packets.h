/* Taking the text out of metadata that is stored in packets. */
#pragma once

#include "ctf/metadata/builder.h"

typedef enum {
	CTF_ORDER_UNKNOWN,
	CTF_ORDER_LITTLE,
	CTF_ORDER_BIG,
} CtfByteOrder;

/* The byte order of the packets; CTF_ORDER_UNKNOWN if `contents` is plain text. */
CtfByteOrder ctf_packets_byte_order(TwBytes contents);
/* The length of `contents` without a last packet that is only partly there. */
size_t ctf_packets_whole_length(TwBytes contents);
/* Appends the packets' contents to `text`. A bad packet after the first is only a violation, which is also
 * returned. */
char *ctf_packets_unpack(CtfBuilder *builder, TwBytes contents, GString *text);
