#include "server/admin/backups.h"
#include "server/admin/call.h"

#define READS RP_RANK_READ_ONLY
#define MODERATES RP_RANK_MODERATOR
#define OWNS RP_RANK_OWNER

const rp_admin_command rp_admin_commands[] = {
    {"help", "[COMMAND]", READS, "the commands that you may use", rp_run_help},
    {"whoami", "", READS, "your account and role", rp_run_whoami},

    {"status", "", READS, "how the server is doing, as a whole", rp_run_status},
    {"top", "", READS, "how hard each process is working", rp_run_top},
    {"slow", "", READS, "the rooms that are behind, or cost the most", rp_run_slow},
    {"nodes", "", READS, "the processes, there or away", rp_run_nodes},
    {"rooms", "[MODE|RULES|NODE]", READS, "the rooms that are open", rp_run_rooms},
    {"room", "ROOM", READS, "a room's state, as a spectator sees it", rp_run_room},
    {"tail", "ROOM [CURSOR]", READS, "a room's latest events", rp_run_tail},
    {"players", "[ROOM]", READS, "who is on", rp_run_players},
    {"player", "ACCOUNT", READS, "all about one account", rp_run_player,
     .decide = rp_call_find_target},
    {"suspects", "", READS, "who stands out, and why", rp_run_suspects, .needs_accounts = true},
    {"bans", "", READS, "the bans and mutes that hold", rp_run_bans, .needs_accounts = true},
    {"admins", "", READS, "the accounts that have a role", rp_run_admins, .needs_accounts = true},
    {"audit", "", READS, "the latest changes made from here", rp_run_audit, .needs_accounts = true},
    {"results", "[CURSOR] [LIMIT]", READS, "the finished matches after that cursor, oldest first",
     rp_call_finish, .decide = rp_decide_results},
    {"sql", "QUERY...", READS, "one SELECT over history and the live server", rp_run_sql},
    {"tables", "", READS, "the tables and views that it can read", rp_run_tables},
    {"schema", "[TABLE]", READS, "their columns", rp_run_schema},

    {"kick", "ACCOUNT [REASON...]", MODERATES, "end its connections and take its seats",
     rp_run_sanction, rp_decide_kick, true},
    {"mute", "ACCOUNT [TIME] [REASON...]", MODERATES, "keep it from chatting, in any room",
     rp_run_sanction, rp_decide_mute, true},
    {"unmute", "ACCOUNT", MODERATES, "let it chat again", rp_run_sanction, rp_decide_unmute, true},
    {"ban", "ACCOUNT|ADDRESS [TIME] [REASON...]", MODERATES,
     "kick and keep out, for a TIME such as 30m, 12h or 7d", rp_run_sanction, rp_decide_ban, true},
    {"unban", "ACCOUNT|ADDRESS", MODERATES, "let in again", rp_run_sanction, rp_decide_unban, true},
    {"announce", "TEXT...", MODERATES, "tell everyone who is on", rp_run_announce, NULL, true},
    {"close", "ROOM", MODERATES, "end a match now, as stopped", rp_run_close, NULL, true},

    {"reset-password", "ACCOUNT", OWNS, "give it a new password, and log it out",
     rp_run_reset_password, rp_call_find_inferior, true},
    {"grant", "ACCOUNT ACHIEVEMENT", OWNS, "unlock an achievement", rp_run_grant, rp_decide_grant,
     true},
    {"give", "ACCOUNT GOODS COUNT KEY", OWNS, "add to its goods, once for each KEY", rp_run_give,
     rp_decide_give, true},
    {"delete-account", "ACCOUNT", OWNS, "erase it, for good", rp_run_delete_account,
     rp_call_find_inferior, true},
    {"role", "ACCOUNT ROLE", OWNS, "make it owner, moderator, read-only or none", rp_run_role,
     rp_decide_role, true},
    {"add-admin", "NAME ROLE", OWNS, "make a new account with that role", rp_run_add_admin,
     rp_decide_add_admin, true},
    {"reload", "", OWNS, "read the pack again; running matches keep theirs", rp_run_reload, NULL,
     true},
    {"drain", "[NODE]", OWNS, "open no more rooms there, so that it empties", rp_run_drain, NULL,
     true},
    {"undrain", "[NODE]", OWNS, "open rooms there again", rp_run_undrain, NULL, true},
    {"backup", "[FOLDER]", OWNS, "copy all that a restore needs", rp_run_backup, NULL, true},
    {0},
};

void rp_run_help(rp_call *call)
{
    const char *wanted = call->arguments[0];
    rp_table *table = &call->table;
    RP_TABLE_COLUMNS(table, "command", "arguments", "role", "does");
    for (const rp_admin_command *command = rp_admin_commands; command->name; command++) {
        if (wanted[0] ? strcmp(wanted, command->name) != 0 : command->rank > call->who.rank)
            continue;
        rp_write_text(rp_table_cell(table), command->name);
        rp_write_text(rp_table_cell(table), command->arguments);
        rp_write_text(rp_table_cell(table), rp_rank_names[command->rank]);
        rp_write_text(rp_table_cell(table), command->help);
    }
    if (rp_table_rows(table) == 0)
        RP_CALL_REFUSE(call, RP_BAD_COMMAND, "there is no command '%.64s'", wanted);
    else
        rp_call_finish(call);
}
