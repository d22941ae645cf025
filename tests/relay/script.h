/* A relay that says what the real one will not. It has one session, of one trace with one stream. */
#pragma once

#include <stdint.h>

#include "tests/relay/proxy.h"

enum {
	SCRIPT_PACKETS = 4,
	SCRIPT_EVENTS_EACH = 10,
	SCRIPT_EVENTS = SCRIPT_PACKETS * SCRIPT_EVENTS_EACH
};

typedef enum {
	SCRIPT_CONNECT = 1,
	SCRIPT_LIST,
	SCRIPT_ATTACH,
	SCRIPT_INDEX,
	SCRIPT_PACKET,
	SCRIPT_METADATA,
	SCRIPT_NEW_STREAMS,
	SCRIPT_CREATE,
} ScriptCommand;

/* Overwrites 32 bits of every reply to `command`, from when a connection asks for its `from_index`th index.
 */
typedef struct {
	ScriptCommand command;
	size_t at;
	uint32_t value;
	unsigned from_index;
} Spoiling;

/* Every member may be left out. */
typedef struct {
	uint32_t minor; /* 13 */
	const char *host;
	const char *session;
	const char *path;
	const char *channel;
	const char *metadata; /* TSDL. Its first half comes alone, and its second only after a packet's index. */
	bool is_coarse;       /* All packets have the same times. */
	Spoiling spoiling;
	atomic_bool is_mended; /* The spoiling is over. */
} Script;

/* The same trace in CTF 2. */
extern const char script_ctf2_metadata[];

/* Gives the session's URL, which is not freed, in `*url`. */
Server *script_serve(Script *script, const char **url);
