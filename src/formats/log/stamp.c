#include "formats/log/stamp.h"

#include "formats/log/scan.h"

#define DIRECTIVES "iFTYymdebBaAHIMSfpzZsuUKLP*%"

enum {
	LONGEST_SKIP = 64
};

static bool take_month_name(Scan *scan)
{
	static const char names[][4] = { "jan", "feb", "mar", "apr", "may", "jun",
		                             "jul", "aug", "sep", "oct", "nov", "dec" };
	const TwBytes word = take_word(scan);
	if (word.length < 3)
		return false;
	const char name[4] = { (char)(word.data[0] | 0x20), (char)(word.data[1] | 0x20),
		                   (char)(word.data[2] | 0x20) };
	for (int month = 0; month < 12; month++)
		if (memcmp(name, names[month], sizeof name) == 0)
			scan->stamp->month = month + 1;
	return scan->stamp->month != 0;
}

static bool take_half_of_day(Scan *scan)
{
	Scan ahead = *scan;
	take(&ahead, ' ');
	const char half = (char)(peek(&ahead, 0) | 0x20);
	if ((half != 'a' && half != 'p') || (peek(&ahead, 1) | 0x20) != 'm' || g_ascii_isalnum(peek(&ahead, 2)) ||
	    scan->hour < 1 || scan->hour > 12)
		return false;
	scan->hour = scan->hour % 12 + (half == 'p' ? 12 : 0);
	scan->at = ahead.at + 2;
	return true;
}

/* After a space, "-12" may well begin the message, so the minutes are needed there. Nor is "-1234" a zone. */
static bool take_offset(Scan *scan, bool needs_minutes)
{
	Scan ahead = *scan;
	const bool is_west = take(&ahead, '-') || log_skip_text(&ahead.at, ahead.end, "\u2212");
	int hours = 0;
	int minutes = 0;
	if ((!is_west && !take(&ahead, '+')) || !take_number(&ahead, 1, 2, &hours))
		return false;
	if (peek(&ahead, 0) == ':' && is_digit(peek(&ahead, 1)))
		ahead.at++;
	if ((!take_number(&ahead, 2, 2, &minutes) && needs_minutes) || hours > 14 || minutes > 59 ||
	    minutes % 15 != 0 || g_ascii_isalnum(peek(&ahead, 0)))
		return false;
	scan->at = ahead.at;
	scan->stamp->zone_kind = LOG_ZONE_LOCAL;
	scan->stamp->zone = (hours * 3600 + minutes * 60) * (is_west ? -1 : 1);
	return true;
}

/* Those that mean several zones, such as CST and IST, are left out. */
static bool take_zone_name(Scan *scan, int *zone)
{
	static const struct {
		char name[5];
		int hours;
	} zones[] = {
		{ "UTC", 0 },   { "GMT", 0 },  { "Z", 0 },    { "WET", 0 },   { "WEST", 1 },  { "BST", 1 },
		{ "CET", 1 },   { "CEST", 2 }, { "EET", 2 },  { "EEST", 3 },  { "MSK", 3 },   { "HKT", 8 },
		{ "SGT", 8 },   { "JST", 9 },  { "KST", 9 },  { "AEST", 10 }, { "AEDT", 11 }, { "NZST", 12 },
		{ "NZDT", 13 }, { "EDT", -4 }, { "EST", -5 }, { "CDT", -5 },  { "MDT", -6 },  { "MST", -7 },
		{ "PDT", -7 },  { "PST", -8 },
	};
	Scan ahead = *scan;
	take(&ahead, ' ');
	char name[5] = { 0 };
	for (size_t i = 0; i < 4 && g_ascii_isupper(peek(&ahead, 0)); i++)
		name[i] = *ahead.at++;
	/* Most such words are levels. */
	if (name[0] == '\0' || g_ascii_isalnum(peek(&ahead, 0)) || (name[3] != '\0' && name[3] != 'T'))
		return false;
	for (size_t i = 0; i < G_N_ELEMENTS(zones); i++) {
		if (memcmp(name, zones[i].name, sizeof name) == 0) {
			*zone = zones[i].hours * 3600;
			scan->at = ahead.at;
			return true;
		}
	}
	return false;
}

static void take_zone(Scan *scan)
{
	LogStamp *stamp = scan->stamp;
	if (take(scan, 'Z') || take(scan, 'z')) {
		stamp->zone_kind = LOG_ZONE_UTC;
		return;
	}
	Scan ahead = *scan;
	const bool is_apart = take(&ahead, ' ');
	if (take_offset(&ahead, is_apart)) {
		scan->at = ahead.at;
		int repeated = 0; /* As in Go's "+0100 CET". */
		take_zone_name(scan, &repeated);
	} else if (take_zone_name(scan, &stamp->zone)) {
		stamp->zone_kind = stamp->zone == 0 ? LOG_ZONE_UTC : LOG_ZONE_LOCAL;
		if (stamp->zone == 0)
			take_offset(scan, false);
	}
}

static bool take_date(Scan *scan)
{
	LogStamp *stamp = scan->stamp;
	if (!take_number(scan, 4, 4, &stamp->year) || stamp->year == 0)
		return false;
	const char mark = peek(scan, 0);
	if (mark != '-' && mark != '/' && mark != '.')
		return take_number(scan, 2, 2, &stamp->month) && take_number(scan, 2, 2, &stamp->day);
	scan->at++;
	return take_number(scan, 1, 2, &stamp->month) && take(scan, mark) && take_number(scan, 1, 2, &stamp->day);
}

static bool take_time_of_day(Scan *scan)
{
	return take_number(scan, 1, 2, &scan->hour) && take(scan, ':') &&
	       take_number(scan, 2, 2, &scan->minute) && take(scan, ':') &&
	       take_number(scan, 2, 2, &scan->second);
}

static bool take_iso(Scan *scan)
{
	if (!take_date(scan))
		return false;
	const char *date_end = scan->at;
	scan->at = log_skip_blanks(date_end + log_is_among(peek(scan, 0), "Tt_-,;"), scan->end);
	if (scan->at == date_end || !take_number(scan, 1, 2, &scan->hour))
		return false;
	const char mark = peek(scan, 0);
	const bool is_marked = mark == ':' || mark == '.' || mark == '-';
	scan->at += is_marked;
	if (!take_number(scan, 2, 2, &scan->minute))
		return false;
	if (!is_marked || (peek(scan, 0) == mark && is_digit(peek(scan, 1)))) {
		scan->at += is_marked;
		if (!take_number(scan, 2, 2, &scan->second))
			return false;
		take_fraction(scan, ".,:");
	} else if (mark != ':') {
		return false;
	}
	take_half_of_day(scan);
	take_zone(scan);
	return true;
}

static bool skip_up_to(Scan *scan, char stop)
{
	const char *found = memchr(scan->at, stop, MIN((size_t)(scan->end - scan->at), LONGEST_SKIP));
	scan->at = found ? found : scan->at;
	return found != NULL;
}

/* `rest` is the layout after the directive. */
static bool take_directive(Scan *scan, char directive, const char *rest)
{
	LogStamp *stamp = scan->stamp;
	int number = 0;
	switch (directive) {
	case 'i':
		return take_iso(scan);
	case 'F':
		return take_date(scan);
	case 'Y':
		return take_number(scan, 4, 4, &stamp->year) && stamp->year != 0;
	case 'y':
		if (!take_number(scan, 2, 2, &number))
			return false;
		stamp->year = number + (number < 69 ? 2000 : 1900);
		return true;
	case 'm':
		return take_number(scan, 1, 2, &stamp->month);
	case 'd':
	case 'e':
		take(scan, ' ');
		return take_number(scan, 1, 2, &stamp->day);
	case 'b':
	case 'B':
		return take_month_name(scan);
	case 'a':
	case 'A':
		return take_word(scan).length > 0;
	case 'H':
	case 'I':
		return take_number(scan, 1, 2, &scan->hour);
	case 'M':
		return take_number(scan, 2, 2, &scan->minute);
	case 'S':
	case 'T':
		if (directive == 'T' ? !take_time_of_day(scan) : !take_number(scan, 2, 2, &scan->second))
			return false;
		if (rest[0] == '\0' || rest[1] != '%' || rest[2] != 'f')
			take_fraction(scan, ".,");
		return true;
	case 'f':
		take_decimals(scan);
		return stamp->places > 0;
	case 'p':
		return take_half_of_day(scan);
	case 'z':
	case 'Z':
		take_zone(scan);
		return true;
	case 's':
		return log_take_epoch(scan);
	case 'u':
		return log_take_uptime(scan);
	case 'U':
		return log_take_hours_since_boot(scan);
	case 'K':
		return log_take_milliseconds_since_boot(scan);
	case 'L':
		stamp->level = log_level_parse(take_word(scan));
		return stamp->level != LOG_LEVEL_NONE;
	case 'P':
		if (!take_number(scan, 1, 3, &number))
			return false;
		stamp->level = (LogLevel)(number % 8);
		return true;
	case '*':
		return skip_up_to(scan, rest[0]);
	default:
		return take(scan, directive);
	}
}

static bool is_real_date(const LogStamp *stamp)
{
	static const int days[] = { 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 };
	if (stamp->month < 1 || stamp->month > 12 || stamp->day < 1 || stamp->day > days[stamp->month - 1])
		return false;
	return stamp->year == 0 ||
	       (stamp->year >= LOG_FIRST_YEAR && stamp->year <= LOG_LAST_YEAR &&
	        (stamp->month != 2 || stamp->day < 29 || g_date_is_leap_year((GDateYear)stamp->year)));
}

bool log_stamp_read(const char *layout, TwBytes *text, LogStamp *stamp)
{
	*stamp = (LogStamp){ .level = LOG_LEVEL_NONE };
	Scan scan = { .at = text->data, .end = log_end(*text), .stamp = stamp };
	while (*layout) {
		const char wanted = *layout++;
		if (wanted == ' ') {
			scan.at = log_skip_blanks(scan.at, scan.end);
		} else if (wanted == '%') {
			layout++;
			if (!take_directive(&scan, layout[-1], layout))
				return false;
		} else if (!take(&scan, wanted)) {
			return false;
		}
	}
	if (scan.at == text->data || (is_digit(scan.at[-1]) && g_ascii_isalnum(peek(&scan, 0))))
		return false;
	if (stamp->kind == LOG_STAMP_CALENDAR) {
		if (!is_real_date(stamp) || scan.hour > 24 || scan.minute > 59 || scan.second > 60)
			return false;
		stamp->seconds = scan.hour * 3600 + scan.minute * 60 + scan.second;
	}
	*text = log_span(scan.at, scan.end);
	return true;
}

char *log_layout_fault(const char *layout)
{
	g_autoptr(GString) used = g_string_new(NULL);
	for (const char *at = strchr(layout, '%'); at; at = strchr(at + 2, '%')) {
		if (!log_is_among(at[1], DIRECTIVES))
			return g_strdup_printf("'%.2s' is no directive; after %% comes one of %s", at, DIRECTIVES);
		if (at[1] == '*' && (at[2] == '\0' || at[2] == '%'))
			return g_strdup("%* must be followed by the character at which it stops");
		g_string_append_c(used, at[1]);
	}
	const bool has_date = strchr(used->str, 'F') || (strpbrk(used->str, "mbB") && strpbrk(used->str, "de"));
	if (!strpbrk(used->str, "isuUK") && !(has_date && strpbrk(used->str, "THI")))
		return g_strdup(
			"a time needs a month, a day and an hour, as in '%b %d %T', or one of %i, %s, %u, %U and %K");
	return NULL;
}
