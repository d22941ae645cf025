/* The front end for CTF 1.8, whose metadata is written in the Trace Stream Description Language. */
#pragma once

#include "ctf/metadata/packets.h"

/* `packet_order` is that of the packets that held the text, if any did. */
void tsdl_read(CtfBuilder *builder, TwBytes text, CtfByteOrder packet_order);
