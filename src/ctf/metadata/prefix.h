/* Where the last whole declaration ends, in the text of metadata that is still being written. */
#pragma once

#include "ctf/metadata/model.h"

/* For TSDL or JSON. It goes by brackets alone, and finds no mistakes. */
size_t ctf_whole_declarations_length(TwBytes text);
