/* What a bookmark holds, and its form in YAML. */
#pragma once

#include "base/yaml.h"
#include "base/yaml_writer.h"
#include "tracewalk/bookmark.h"

struct TwBookmark {
	TwBookmarkKind kind;
	char *name;
	char *label; /* In place of `name` where that is ambiguous; or NULL. */
	char *note;
	TwRange range; /* The traceset's times in a list, a trace's own in a file. */
	char *state_key;
	char *state_value;
	TwValueKind state_kind; /* What `state_value` spells, for a state that a user has set. */
	/* The event's anchor, in the home trace. */
	char *event_stream;
	TwTime event_time;
	uint64_t event_rank;

	/* Each trace that was open has a copy. They share the id, and the highest revision is the newest. */
	char *id;
	int64_t revision;
	/* The trace that the bookmark moves with when offsets pull the copies apart. Either may be NULL. */
	char *home_identity;
	const TwTrace *home;
	bool is_of_home_alone; /* No other trace gets a copy. */
	const TwTrace *source; /* In a list: the trace whose copy gave the times. */
};

TwBookmark *tw_bookmark_copy(const TwBookmark *bookmark);
/* A copy with its times moved from the traceset's clock to the trace's own, or back. */
TwBookmark *tw_bookmark_to_trace(const TwBookmark *bookmark, const TwTraceset *traceset,
                                 const TwTrace *trace);
TwBookmark *tw_bookmark_from_trace(const TwBookmark *bookmark, const TwTraceset *traceset,
                                   const TwTrace *trace);
/* An empty array that owns the bookmarks added to it. */
GPtrArray *tw_bookmark_array_new(void);

typedef enum {
	TW_BOOKMARKS_STORED,   /* With ids, and a last line that shows the file to be whole. */
	TW_BOOKMARKS_EXPORTED, /* With neither. */
} TwBookmarksForm;

/* A kind of entry that is stored as bookmarks are, in a folder of its own. */
typedef struct {
	const char *noun;   /* For messages: "bookmark". */
	const char *plural; /* Names the folder too, and the list in each file. */
	/* These two deal with all but an entry's "trace", "revision" and "id". */
	void (*write)(TwYamlWriter *writer, const TwBookmark *entry);
	TwBookmark *(*read)(const TwYaml *map, GError **error);
} TwEntryType;

extern const TwEntryType tw_bookmark_entry_type;

char *tw_bookmarks_encode(const TwEntryType *type, const GPtrArray *bookmarks, TwBookmarksForm form);
/* A stored file passes as an exported one too. A newer version is TW_ERROR_UNSUPPORTED. */
GPtrArray *tw_bookmarks_decode(const TwEntryType *type, const char *path, const GString *text,
                               TwBookmarksForm form, GError **error);
/* Those that can still be read in the text of a damaged stored file. */
GPtrArray *tw_bookmarks_salvage(const TwEntryType *type, const GString *text);
