/* The table of all subcommands, in the order in which help lists them. */
#include "cli/control.h"
#include "cli/subcommand.h"

extern const Subcommand cache_list_subcommand, cache_clear_subcommand, formats_subcommand;
extern const Subcommand count_subcommand, check_subcommand, state_subcommand, state_set_subcommand,
	state_unset_subcommand, types_subcommand, stats_subcommand, slowest_subcommand, why_subcommand,
	export_subcommand, bookmark_add_subcommand, bookmark_list_subcommand, bookmark_remove_subcommand,
	bookmark_export_subcommand, bookmark_import_subcommand;

const Subcommand *const all_subcommands[] = {
	&print_subcommand,
	&count_subcommand,
	&info_subcommand,
	&types_subcommand,
	&check_subcommand,
	&stats_subcommand,
	&state_subcommand,
	&state_set_subcommand,
	&state_unset_subcommand,
	&slowest_subcommand,
	&why_subcommand,
	&export_subcommand,
	&bookmark_add_subcommand,
	&bookmark_list_subcommand,
	&bookmark_remove_subcommand,
	&bookmark_export_subcommand,
	&bookmark_import_subcommand,
	&control_list_subcommand,
	&control_channels_subcommand,
	&control_rules_subcommand,
	&control_tracepoints_subcommand,
	&control_probes_subcommand,
	&control_create_subcommand,
	&control_add_channel_subcommand,
	&control_enable_subcommand,
	&control_disable_subcommand,
	&control_add_tracepoint_subcommand,
	&control_attach_subcommand,
	&control_start_subcommand,
	&control_pause_subcommand,
	&control_stop_subcommand,
	&control_snapshot_subcommand,
	&control_destroy_subcommand,
	&formats_subcommand,
	&cache_list_subcommand,
	&cache_clear_subcommand,
	NULL,
};
