#include "server/game/puzzle/votes.h"

#include "server/game/puzzle/turns.h"

static void take_back(rp_puzzle *puzzle)
{
    bool can_be_redone = (rp_puzzle_movers(puzzle) & ~rp_puzzle_seats_present(puzzle)) == 0;
    rp_puzzle_undo(puzzle);
    puzzle->undos++;
    if (!can_be_redone) rp_puzzle_forget_redos(puzzle);
}

static void carry_out(rp_puzzle *puzzle, rp_puzzle_proposal proposal, bool is_unanimous)
{
    if (proposal == RP_PUZZLE_PROPOSAL_UNDO) {
        RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_UNDO, puzzle->round);
        take_back(puzzle);
    } else if (proposal == RP_PUZZLE_PROPOSAL_REDO) {
        RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_REDO, puzzle->round + 1);
        rp_puzzle_redo(puzzle);
    } else {
        RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_RESTART, puzzle->round);
        while (puzzle->round > 0) take_back(puzzle);
    }
    rp_puzzle_pass_over_departed(puzzle);
    puzzle->vote = (rp_puzzle_vote){.needs_everyone = !is_unanimous};
    if (is_unanimous) rp_puzzle_restart_clock(puzzle);
}

static void close_vote(rp_puzzle_vote *vote)
{
    *vote =
        (rp_puzzle_vote){.have_asked = vote->have_asked, .needs_everyone = vote->needs_everyone};
}

static bool is_awaited(const rp_puzzle *puzzle, int seat)
{
    return puzzle->vote.awaited & rp_puzzle_seat_bit(seat);
}

const char *rp_puzzle_proposal_objection(const rp_puzzle *puzzle, int seat,
                                         rp_puzzle_proposal proposal)
{
    const rp_puzzle_vote *vote = &puzzle->vote;
    if (vote->proposal)
        return vote->proposal == proposal && is_awaited(puzzle, seat) ? NULL
                                                                      : "a vote is under way";
    if (proposal == RP_PUZZLE_PROPOSAL_REDO) {
        if (rp_puzzle_redos_left(puzzle) == 0) return "there is nothing to redo";
    } else if (puzzle->round == 0) {
        return "there is nothing to undo";
    }
    /* Each proposal uses up a sequence number, so a stream of them would make every move late. */
    if (vote->have_asked & rp_puzzle_seat_bit(seat))
        return "you have asked once already since the last move";
    return NULL;
}

static int32_t seats_on_board(const rp_puzzle *puzzle)
{
    int32_t seats = 0;
    for (int seat = 0; seat < puzzle->match.seat_count; seat++)
        if (puzzle->hunters[seat]->state.cell != RP_PUZZLE_NOWHERE)
            seats |= rp_puzzle_seat_bit(seat);
    return seats;
}

static int32_t voters_on(const rp_puzzle *puzzle, rp_puzzle_proposal proposal)
{
    if (proposal != RP_PUZZLE_PROPOSAL_UNDO) return rp_puzzle_all_seats(puzzle);
    return rp_puzzle_movers(puzzle) | (puzzle->vote.needs_everyone ? seats_on_board(puzzle) : 0);
}

rp_verdict rp_puzzle_propose(rp_puzzle *puzzle, int seat, rp_puzzle_proposal proposal)
{
    rp_puzzle_vote *vote = &puzzle->vote;
    const char *objection = rp_puzzle_proposal_objection(puzzle, seat, proposal);
    if (objection) return RP_OBJECTION(RP_ILLEGAL_CHOICE, objection);
    if (vote->proposal) return rp_puzzle_consent(puzzle, seat);

    int32_t others = rp_puzzle_seats_present(puzzle) & ~rp_puzzle_seat_bit(seat);
    int32_t awaited = others & voters_on(puzzle, proposal);
    bool is_unanimous = (others & seats_on_board(puzzle) & ~awaited) == 0;
    if (!awaited) {
        carry_out(puzzle, proposal, is_unanimous);
        return RP_ACCEPTED;
    }
    vote->proposal = proposal;
    vote->proposer = seat;
    vote->awaited = awaited;
    vote->is_unanimous = is_unanimous;
    vote->have_asked |= rp_puzzle_seat_bit(seat);
    RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_PROPOSE, seat, (int32_t)proposal);
    return RP_ACCEPTED;
}

static rp_verdict not_asked(const rp_puzzle *puzzle)
{
    return puzzle->vote.proposal ? RP_OBJECTION(RP_OUT_OF_TURN, "this vote is not waiting for you")
                                 : RP_OBJECTION(RP_ILLEGAL_CHOICE, "there is no vote under way");
}

rp_verdict rp_puzzle_consent(rp_puzzle *puzzle, int seat)
{
    rp_puzzle_vote *vote = &puzzle->vote;
    if (!is_awaited(puzzle, seat)) return not_asked(puzzle);
    RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_CONSENT, seat, (int32_t)vote->proposal);
    vote->awaited &= ~rp_puzzle_seat_bit(seat);
    if (!vote->awaited) carry_out(puzzle, vote->proposal, vote->is_unanimous);
    return RP_ACCEPTED;
}

rp_verdict rp_puzzle_refuse(rp_puzzle *puzzle, int seat)
{
    rp_puzzle_vote *vote = &puzzle->vote;
    bool is_proposer = vote->proposal && vote->proposer == seat;
    if (!is_proposer && !is_awaited(puzzle, seat)) return not_asked(puzzle);
    RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_REFUSE, seat, (int32_t)vote->proposal);
    close_vote(vote);
    return RP_ACCEPTED;
}

void rp_puzzle_vote_lapse(rp_puzzle *puzzle)
{
    rp_puzzle_vote *vote = &puzzle->vote;
    if (vote->proposal)
        RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_LAPSE, vote->proposer, (int32_t)vote->proposal);
    close_vote(vote);
    vote->have_asked = 0;
}

void rp_puzzle_impose_undo(rp_puzzle *puzzle)
{
    rp_puzzle_vote_lapse(puzzle);
    carry_out(puzzle, RP_PUZZLE_PROPOSAL_UNDO, true);
}
