/* The table of all subcommands, in the order in which help lists them. */
#include "cli/subcommand.h"

extern const Subcommand cache_list_subcommand, cache_clear_subcommand, formats_subcommand;
extern const Subcommand count_subcommand, check_subcommand, info_subcommand, state_subcommand,
	state_set_subcommand, state_unset_subcommand, types_subcommand, stats_subcommand, slowest_subcommand,
	why_subcommand, export_subcommand, bookmark_add_subcommand, bookmark_list_subcommand,
	bookmark_remove_subcommand, bookmark_export_subcommand, bookmark_import_subcommand;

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
	&formats_subcommand,
	&cache_list_subcommand,
	&cache_clear_subcommand,
	NULL,
};
