/* Spelling durations, counts and sizes, in integer arithmetic and whatever the locale's decimal mark. */
#include "base/quantity.h"

#include <inttypes.h>
#include <langinfo.h>
#include <math.h>
#include <string.h>

#define MINUTE (60 * (uint64_t)TW_SECOND)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)

typedef struct {
	uint64_t size;
	const char *name;
} Unit;

G_GNUC_PRINTF(2, 3) static void append(TwShortText *label, const char *format, ...)
{
	const size_t length = strlen(label->text);
	va_list arguments;
	va_start(arguments, format);
	g_vsnprintf(label->text + length, sizeof label->text - length, format, arguments);
	va_end(arguments);
}

/* `amount / unit`, where `unit` is a power of ten, with no trailing zeros. */
static void append_decimal(TwShortText *label, uint64_t amount, uint64_t unit)
{
	append(label, "%" PRIu64 "%s", amount / unit, amount % unit != 0 ? "." : "");
	for (amount %= unit; amount != 0; amount %= unit) {
		unit /= 10;
		append(label, "%" PRIu64, amount / unit);
	}
}

static uint64_t round_to(uint64_t amount, uint64_t step)
{
	return (amount + step / 2) / step * step;
}

static uint64_t round_to_four_digits(uint64_t amount)
{
	uint64_t step = 1;
	while (amount / step >= 10000)
		step *= 10;
	return round_to(amount, step);
}

static Unit decimal_unit(uint64_t nanoseconds, TwCharset charset)
{
	if (nanoseconds >= TW_SECOND)
		return (Unit){ TW_SECOND, "s" };
	if (nanoseconds >= 1000000)
		return (Unit){ 1000000, "ms" };
	if (nanoseconds >= 1000)
		return (Unit){ 1000, charset == TW_CHARSET_UTF8 ? "µs" : "us" };
	return (Unit){ 1, "ns" };
}

static void append_long_duration(TwShortText *label, uint64_t nanoseconds)
{
	const uint64_t in_tenths = round_to(nanoseconds, TW_SECOND / 10);
	const uint64_t in_minutes = round_to(nanoseconds, MINUTE);
	const uint64_t in_hours = round_to(nanoseconds, HOUR);
	if (in_tenths < HOUR) {
		append(label, "%" PRIu64 " min", in_tenths / MINUTE);
		if (in_tenths % MINUTE != 0) {
			append(label, " ");
			append_decimal(label, in_tenths % MINUTE, TW_SECOND);
			append(label, " s");
		}
	} else if (in_minutes < DAY) {
		append(label, "%" PRIu64 " h", in_minutes / HOUR);
		if (in_minutes % HOUR != 0)
			append(label, " %" PRIu64 " min", in_minutes % HOUR / MINUTE);
	} else {
		append(label, "%" PRIu64 " d", in_hours / DAY);
		if (in_hours % DAY != 0)
			append(label, " %" PRIu64 " h", in_hours % DAY / HOUR);
	}
}

/* Starts the label with the duration's sign, and returns its magnitude. */
static uint64_t take_sign(TwShortText *label, TwDuration duration)
{
	*label = (TwShortText){ { duration < 0 ? '-' : '\0' } };
	return duration < 0 ? -(uint64_t)duration : (uint64_t)duration;
}

TwCharset tw_locale_charset(void)
{
	return g_str_equal(nl_langinfo(CODESET), "UTF-8") ? TW_CHARSET_UTF8 : TW_CHARSET_ASCII;
}

TwShortText tw_format_duration(TwDuration duration, TwCharset charset)
{
	TwShortText label;
	const uint64_t magnitude = take_sign(&label, duration);
	const uint64_t rounded = round_to_four_digits(magnitude);
	if (rounded >= MINUTE) {
		append_long_duration(&label, magnitude);
		return label;
	}
	const Unit unit = decimal_unit(rounded, charset);
	append_decimal(&label, rounded, unit.size);
	append(&label, " %s", unit.name);
	return label;
}

TwShortText tw_format_duration_exact(TwDuration duration)
{
	TwShortText label;
	const uint64_t magnitude = take_sign(&label, duration);
	const Unit unit = decimal_unit(magnitude, TW_CHARSET_ASCII);
	append_decimal(&label, magnitude, unit.size);
	append(&label, "%s", unit.name);
	return label;
}

TwShortText tw_format_count(uint64_t count)
{
	TwShortText label = { "" };
	uint64_t group = 1;
	while (count / group >= 1000)
		group *= 1000;
	append(&label, "%" PRIu64, count / group);
	for (group /= 1000; group != 0; group /= 1000)
		append(&label, ",%03" PRIu64, count / group % 1000);
	return label;
}

TwShortText tw_format_size(uint64_t bytes)
{
	static const char *const units[] = { "B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB" };
	size_t unit = 0;
	double amount = (double)bytes;
	for (; amount >= 1023.95; unit++)
		amount /= 1024;
	TwShortText label = { "" };
	append_decimal(&label, (uint64_t)lround(amount * 10), 10);
	append(&label, " %s", units[unit]);
	return label;
}

const char *tw_block_of_height(int eighths)
{
	static const char *const blocks[] = { "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█" };
	return blocks[CLAMP(eighths, 1, 8) - 1];
}
