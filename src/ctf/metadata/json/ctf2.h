/* The front end for CTF 2, whose metadata is a sequence of JSON objects called fragments. */
#pragma once

#include "ctf/metadata/builder.h"

/* Whether the text starts as JSON does, which TSDL never can. */
bool ctf2_recognise(TwBytes text);
void ctf2_read(CtfBuilder *builder, TwBytes text);
