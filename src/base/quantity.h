/* Durations, counts and sizes as people read them. */
#pragma once

#include "tracewalk/time.h"

/* A short text, returned by value: printf("%s", tw_format_count(n).text). */
typedef struct {
	char text[48];
} TwShortText;

typedef enum {
	TW_CHARSET_ASCII,
	TW_CHARSET_UTF8,
} TwCharset;

/* What the locale in force can show. */
TwCharset tw_locale_charset(void);

/* Rounded to four digits: "317.9 ms", "-50 µs" (in ASCII, "-50 us"), "2 min 3.5 s", "3 d 4 h". */
TwShortText tw_format_duration(TwDuration duration, TwCharset charset);
/* With every digit, as one ASCII word that tw_duration_from_string() reads back: "-1.500001ms". */
TwShortText tw_format_duration_exact(TwDuration duration);
/* The block that fills a cell from below by 1 to 8 eighths, in UTF-8. */
const char *tw_block_of_height(int eighths);
/* "61,204". */
TwShortText tw_format_count(uint64_t count);
/* "512 B", "1.5 MiB". */
TwShortText tw_format_size(uint64_t bytes);
