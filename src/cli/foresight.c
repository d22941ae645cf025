#include "cli/foresight.h"

#include "base/time_parse.h"

/* Stands in for the traces and their bookmarks, and notes that it was asked. */
typedef struct {
	TwTimeContext base;
	bool *was_asked;
} StandIn;

static bool make_up_range(const TwTimeContext *context, TwRange *range)
{
	*((const StandIn *)context)->was_asked = true;
	*range = (TwRange){ 0, TW_SECOND };
	return true;
}

static bool know_no_range(G_GNUC_UNUSED const TwTimeContext *context, G_GNUC_UNUSED TwRange *range)
{
	return false;
}

static bool make_up_bookmark(const TwTimeContext *context, G_GNUC_UNUSED const char *name, TwTime *time,
                             G_GNUC_UNUSED GError **error)
{
	*((const StandIn *)context)->was_asked = true;
	*time = 0;
	return true;
}

typedef struct {
	TwTime time; /* Of a time that is not relative. */
	bool is_relative;
	TwTextPart fault;
} Reading;

static bool read_argument(const Argument *argument, TwZone zone, Reading *reading, GError **error)
{
	const StandIn traces = { { zone, NULL, make_up_range, know_no_range, make_up_bookmark },
		                     &reading->is_relative };
	if (!argument->text)
		return true;
	if (argument->kind == ARGUMENT_TIME)
		return tw_time_parse(argument->text, &traces.base, &reading->time, error);
	return tw_expression_check_syntax(argument->text, argument->kind == ARGUMENT_FILTER, &traces.base,
	                                  &reading->fault, error);
}

/* Of Argument. */
static GArray *list_shared_arguments(const Options *options)
{
	const Argument times[] = { { "--goto", options->go_to, ARGUMENT_TIME },
		                       { "--begin", options->begin, ARGUMENT_TIME },
		                       { "--end", options->end, ARGUMENT_TIME } };
	GArray *arguments = g_array_new(FALSE, FALSE, sizeof(Argument));
	g_array_append_vals(arguments, times, G_N_ELEMENTS(times));
	for (GStrv text = options->filters; text && *text; text++) {
		const Argument filter = { "--filter", *text, ARGUMENT_FILTER };
		g_array_append_val(arguments, filter);
	}
	return arguments;
}

static bool check_argument(Invocation *invocation, const Argument *argument, GError **error)
{
	Reading reading = { 0 };
	if (read_argument(argument, invocation->options.times.zone, &reading, error))
		return true;
	if (argument->kind != ARGUMENT_TIME)
		return invocation_fail_at(invocation, argument->flag, argument->text, reading.fault, error);
	g_prefix_error(error, "%s: ", argument->flag);
	return false;
}

static TwTime absolute_time(const char *text, TwZone zone, TwTime otherwise)
{
	Reading reading = { .time = otherwise };
	const bool is_read = read_argument(&(Argument){ NULL, text, ARGUMENT_TIME }, zone, &reading, NULL);
	return is_read && !reading.is_relative ? reading.time : otherwise;
}

bool foresee_mistakes(Invocation *invocation, GError **error)
{
	const Options *options = &invocation->options;
	g_autoptr(GArray) arguments = list_shared_arguments(options);
	for (const Argument *own = invocation->own_arguments; own && own->flag; own++)
		g_array_append_vals(arguments, own, 1);
	for (guint i = 0; i < arguments->len; i++)
		if (!check_argument(invocation, &g_array_index(arguments, Argument, i), error))
			return false;
	const TwRange range = { absolute_time(options->begin, options->times.zone, TW_TIME_MIN),
		                    absolute_time(options->end, options->times.zone, TW_TIME_MAX) };
	return invocation_check_order(invocation, range, error);
}

bool foresee_relative_times(const Options *options)
{
	g_autoptr(GArray) arguments = list_shared_arguments(options);
	Reading reading = { 0 };
	for (guint i = 0; i < arguments->len; i++)
		read_argument(&g_array_index(arguments, Argument, i), options->times.zone, &reading, NULL);
	return reading.is_relative;
}
