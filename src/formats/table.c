#include "formats/table.h"

#include "base/text.h"
#include "ctf/format.h"
#include "formats/custom/format.h"
#include "formats/ftrace/formats.h"
#include "formats/log/format.h"
#include "formats/sniff.h"

/* Logs come last, because they take their year, zone and host from the others. */
const TwFormat *const tw_all_formats[] = {
	&ctf_format, &custom_formats, &ftrace_dat_format, &ftrace_text_format, &log_format, NULL,
};

static bool list_format(const TwFormat *format, GPtrArray *infos, GError **error)
{
	const guint first = infos->len;
	if (format->name)
		tw_format_info_add(infos, format->name, format->summary, NULL);
	if (format->list_variants && !format->list_variants(infos, error))
		return false;
	for (guint i = first; i < infos->len; i++) {
		TwFormatInfo *info = g_ptr_array_index(infos, i);
		info->family = g_strdup(format->name ? format->name : info->name);
		info->missing = g_strdup(format->missing);
	}
	return true;
}

GPtrArray *tw_formats_list(GError **error)
{
	g_autoptr(GPtrArray) infos = tw_format_infos_new();
	for (const TwFormat *const *format = tw_all_formats; *format; format++)
		if (!list_format(*format, infos, error))
			return NULL;
	return g_steal_pointer(&infos);
}

static const TwFormat *find_family(const char *name)
{
	const TwFormat *const *format = tw_all_formats;
	while (*format && g_strcmp0((*format)->name, name) != 0)
		format++;
	return *format;
}

const TwFormat *tw_format_named(const char *name, GError **error)
{
	if (custom_format_is_registered(name))
		return &custom_formats;
	if (find_family(name))
		return find_family(name);
	g_autoptr(GPtrArray) infos = tw_formats_list(error);
	if (!infos)
		return NULL;
	g_autofree const char **names = g_new0(const char *, infos->len + 1);
	for (guint i = 0; i < infos->len; i++) {
		const TwFormatInfo *info = g_ptr_array_index(infos, i);
		if (g_str_equal(info->name, name))
			return find_family(info->family);
		names[i] = info->name;
	}
	const char *nearest = tw_nearest_name(name, names);
	g_autofree char *hint = nearest ? g_strdup_printf("did you mean '%s'? ", nearest) : g_strdup("");
	tw_fail(error, TW_ERROR_USAGE, "'%s' is not an input format; %s'tracewalk formats' lists them", name,
	        hint);
	return NULL;
}

/* CTF is asked last, since it takes any file that lies beside metadata. */
TwClaim tw_claim_file(const char *path, const TwOpenOptions *options)
{
	g_autofree char *trace = ctf_format.locate(path, options);
	const bool may_be_text = !trace || tw_may_be_log(path);
	for (const TwFormat *const *format = tw_all_formats; *format; format++) {
		if (*format == &ctf_format || ((*format)->only_when_named && !may_be_text))
			continue;
		char *located = (*format)->locate(path, options);
		if (located)
			return (TwClaim){ *format, located };
	}
	const TwFormat *format = trace ? &ctf_format : NULL;
	return (TwClaim){ format, g_steal_pointer(&trace) };
}

void tw_claim_clear(TwClaim *claim)
{
	g_clear_pointer(&claim->path, g_free);
	claim->format = NULL;
}
