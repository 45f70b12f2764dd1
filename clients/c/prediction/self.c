#include "clients/c/prediction/self.h"

#include "proto/input.h"
#include "proto/motion/angle.h"

enum {
    BYSTANDER_GAP_METRES = 4,
    SMOOTHING_TICKS = 6, /* in which what is shown of an error falls to 1/e */
    AMOUNT_MAX = 1000000,
};

/* The own record */

/* Those of its fields that are members of a life as they stand. The bounds keep a server that is
 * wrong from overflowing the step. */
static const struct {
    size_t field, member;
    int32_t min, max;
} plain_fields[] = {
#define PLAIN(field, member) offsetof(rp_layout, own.field), offsetof(rp_life, member)
    {PLAIN(rise, mover.rise), -100 * RP_METRE, 100 * RP_METRE},
    {PLAIN(push_x, mover.push.x), -RP_EXTENT_MAX, RP_EXTENT_MAX},
    {PLAIN(push_z, mover.push.z), -RP_EXTENT_MAX, RP_EXTENT_MAX},
    {PLAIN(push_ticks, mover.push_ticks), 0, INT32_MAX},
    {PLAIN(attack_ready_at, attack.ends_at), 0, INT32_MAX},
    {PLAIN(attack_peak_at, attack.peak_at), 0, INT32_MAX},
    {PLAIN(combo_step, attack.combo_step), 0, INT32_MAX},
    {PLAIN(stunned_until, stunned_until), 0, INT32_MAX},
    {PLAIN(dodge_heading, dodge_heading), 0, RP_TURN - 1},
    {PLAIN(dodge_ends_at, dodge_ends_at), 0, INT32_MAX},
    {PLAIN(dodge_ready_at, dodge_ready_at), 0, INT32_MAX},
    {PLAIN(slot, slot), 0, RP_SLOTS_MAX - 1},
    {PLAIN(wanted_slot, wanted_slot), 0, RP_SLOTS_MAX - 1},
#undef PLAIN
};

static int32_t *in_record(rp_own *own, const rp_layout *at, size_t row)
{
    return &own->fields[*(const int *)(const void *)((const char *)at + plain_fields[row].field)];
}

static int32_t *in_life(rp_life *life, size_t row)
{
    return (int32_t *)(void *)((char *)life + plain_fields[row].member);
}

static rp_life read_life(rp_self *self, const rp_layout *at)
{
    const int32_t *own = self->own.fields;
    rp_point rest = {rp_grid_rest(own[at->own.rest.x]), rp_grid_rest(own[at->own.rest.y]),
                     rp_grid_rest(own[at->own.rest.z])};
    rp_life life = {
        .mover.feet = rp_point_add(rp_layout_point(self->fields, at->body.feet), rest),
        .facing = RP_CLAMP(self->fields[at->body.facing], 0, RP_TURN - 1),
        .health = self->fields[at->body.health],
        .energy_sixtieths = RP_CLAMP(own[at->own.energy], 0, AMOUNT_MAX) * RP_TICK_HZ +
                            RP_CLAMP(own[at->own.energy_rest], 0, RP_TICK_HZ - 1),
    };
    for (size_t row = 0; row < RP_COUNT(plain_fields); row++)
        *in_life(&life, row) =
            RP_CLAMP(*in_record(&self->own, at, row), plain_fields[row].min, plain_fields[row].max);
    return life;
}

static void write_life(rp_self *self, const rp_layout *at)
{
    rp_life *life = &self->life;
    int32_t *own = self->own.fields;
    rp_point feet = life->mover.feet;
    self->fields[at->body.feet.x] = rp_grid(feet.x);
    self->fields[at->body.feet.y] = rp_grid(feet.y);
    self->fields[at->body.feet.z] = rp_grid(feet.z);
    self->fields[at->body.facing] = life->facing;
    self->fields[at->body.health] = life->health;
    self->fields[at->body.state] = (int32_t)rp_life_state(life, self->tick);
    self->fields[at->body.weapon] = own[at->own.weapons[life->slot]];
    own[at->own.rest.x] = rp_grid_rest(feet.x);
    own[at->own.rest.y] = rp_grid_rest(feet.y);
    own[at->own.rest.z] = rp_grid_rest(feet.z);
    own[at->own.energy] = life->energy_sixtieths / RP_TICK_HZ;
    own[at->own.energy_rest] = life->energy_sixtieths % RP_TICK_HZ;
    for (size_t row = 0; row < RP_COUNT(plain_fields); row++)
        *in_record(&self->own, at, row) = *in_life(life, row);
}

/* Health is left out: nobody could have predicted a wound. */
static bool are_alike(rp_life *a, rp_life *b)
{
    for (size_t row = 0; row < RP_COUNT(plain_fields); row++)
        if (*in_life(a, row) != *in_life(b, row)) return false;
    return rp_distance(a->mover.feet, b->mover.feet) == 0 && a->facing == b->facing &&
           a->energy_sixtieths == b->energy_sixtieths;
}

/* Predicting */

/* What the server will make of the inputs for that tick, if they all arrive in time. */
static void find_intent(const rp_self *self, const rp_self_context *context, int32_t *intent)
{
    const rp_input *input = NULL;
    for (int32_t age = 0; !input && age < RP_PACER_INPUTS; age++)
        input = rp_pacer_input(context->pacer, self->tick - age);
    for (size_t i = 0; i < RP_IN_FIELDS; i++)
        intent[i] = input ? input->fields[context->at->input[i]] : 0;

    /* The server refuses what is out of range; here it must only do no harm. */
    intent[RP_IN_PACE] = RP_CLAMP(intent[RP_IN_PACE], 0, RP_FULL_PACE);
    intent[RP_IN_FACING] = input ? intent[RP_IN_FACING] & (RP_TURN - 1) : self->life.facing;
    if (input && input->tick < self->tick) intent[RP_IN_PRESSED] = 0;
    if (input && input->tick < self->tick - RP_HOLD_TICKS)
        intent[RP_IN_PACE] = intent[RP_IN_HELD] = 0;
    intent[RP_IN_PRESSED] |= self->late_presses;
}

static void give_way(rp_self *self, const rp_world *world, rp_plan *plan)
{
    rp_point feet = self->life.mover.feet;
    rp_walker walker = {feet, self->size, rp_point_sub(plan->end, feet)};
    void *others[RP_BYSTANDERS_MAX];
    for (size_t i = 0; i < self->bystander_count; i++) others[i] = &self->bystanders[i];
    rp_walker_give_way(&walker, world, plan->climb, others, self->bystander_count, &plan->end);
}

/* Returns what began. */
static unsigned step(rp_self *self, const rp_self_context *context)
{
    rp_life *life = &self->life;
    int32_t intent[RP_IN_FIELDS];
    self->life_before = *life;
    self->tick++;
    find_intent(self, context, intent);
    self->late_presses = 0;

    rp_action action = rp_life_act(life, &self->kit, intent, self->tick);
    rp_plan plan = rp_mover_plan(&life->mover, &context->book->world, self->size, action.stride);
    if (self->bystander_count > 0) give_way(self, &context->book->world, &plan);
    rp_mover_move(&life->mover, plan);
    bool jumps = self->life_before.mover.rise <= 0 && plan.climb > 0;
    return (action.swings ? RP_BEGAN_SWING : 0) | (action.dodges ? RP_BEGAN_DODGE : 0) |
           (action.switches ? RP_BEGAN_SWITCH : 0) | (jumps ? RP_BEGAN_JUMP : 0);
}

static unsigned run_to(rp_self *self, const rp_self_context *context, int32_t tick)
{
    unsigned began = 0;
    tick = RP_MIN(tick, self->confirmed_tick + RP_PACER_INPUTS);
    while (self->is_alive && self->tick < tick) began |= step(self, context);
    return began;
}

/* Reconciling */

/* Only those who stand still: where the others will be when our input arrives is anyone's guess. */
static void find_bystanders(rp_self *self, const rp_self_context *context, const rp_view *view,
                            const rp_view *earlier)
{
    const rp_layout *at = context->at;
    RP_EACH (const rp_entity, entity, &view->entities) {
        const int32_t *body = rp_view_fields(view, entity);
        if (entity->kind != at->body.kind || entity->id == self->id ||
            body[at->body.state] == RP_STATE_DEAD)
            continue;
        const rp_body_rules *type = rp_rulebook_body(context->book, body[at->body.type]);
        rp_point feet = rp_layout_point(body, at->body.feet);
        if (!type || rp_ground_distance(feet, self->life.mover.feet) >
                         BYSTANDER_GAP_METRES + rp_metres(self->size.radius + type->size.radius))
            continue;
        const rp_entity *was = rp_view_find(earlier, entity->id);
        if (!was || was->kind != entity->kind ||
            rp_distance(feet, rp_layout_point(rp_view_fields(earlier, was), at->body.feet)) > 0)
            continue;
        self->bystanders[self->bystander_count++] = (rp_walker){feet, type->size};
        if (self->bystander_count == RP_BYSTANDERS_MAX) return;
    }
}

static int32_t presses_on_their_way(const rp_self_context *context, int32_t tick)
{
    int32_t presses = 0;
    int32_t received = RP_MAX(context->pacer->acknowledged_tick, tick + RP_LEAD_MIN);
    for (; tick > received; tick--) {
        const rp_input *input = rp_pacer_input(context->pacer, tick);
        if (input) presses |= input->fields[context->at->input[RP_IN_PRESSED]];
    }
    return presses;
}

static void confirm(rp_self *self, const rp_self_context *context, const rp_mirror *mirror)
{
    const rp_layout *at = context->at;
    self->own = mirror->own;
    self->id = self->own.fields[at->own.body];
    self->tick = self->confirmed_tick = mirror->tick;
    self->bystander_count = 0;
    const rp_entity *entity = rp_view_find(&mirror->view, self->id);
    self->is_known = self->is_alive = false;
    if (!entity || entity->kind != at->body.kind) return;
    memcpy(self->fields, rp_view_fields(&mirror->view, entity),
           entity->field_count * sizeof *self->fields);
    const rp_body_rules *type = rp_rulebook_body(context->book, self->fields[at->body.type]);
    if (!type) return;

    self->is_known = true;
    self->is_alive = self->fields[at->body.state] != RP_STATE_DEAD;
    self->size = type->size;
    self->kit = type->kit;
    for (int slot = 0; slot < RP_SLOTS_MAX; slot++) {
        const rp_weapon_rules *weapon =
            rp_rulebook_weapon(context->book, self->own.fields[at->own.weapons[slot]]);
        if (weapon) self->kit.weapons[slot] = weapon->handling;
    }
    self->life = self->life_before = read_life(self, at);
    self->late_presses = presses_on_their_way(context, self->tick);
}

/* How far its own time is from the tick before the last that was predicted, to that last. */
static double part_shown(const rp_self *self, const rp_pacer *pacer)
{
    return RP_CLAMP(pacer->own_time - (self->tick - 1), 0, 1);
}

static rp_vec true_feet(const rp_self *self, const rp_pacer *pacer)
{
    rp_point from = self->life_before.mover.feet;
    return rp_vec_along(rp_vec_of(from), rp_vec_of(rp_point_sub(self->life.mover.feet, from)),
                        part_shown(self, pacer));
}

static void fade_error(rp_self *self, const rp_pacer *pacer)
{
    double elapsed = RP_MAX(pacer->local - self->shown_at, 0);
    self->error = rp_vec_scale(self->error, exp(-elapsed / SMOOTHING_TICKS));
    self->shown_at = pacer->local;
}

bool rp_self_reconcile(rp_self *self, const rp_self_context *context, const rp_mirror *mirror,
                       const rp_view *earlier)
{
    const rp_layout *at = context->at;
    self->began |= run_to(self, context, context->pacer->last_tick);
    fade_error(self, context->pacer);
    bool was_alive = self->is_alive;
    bool had_predicted = self->tick > self->confirmed_tick && self->tick >= mirror->tick;
    int32_t tick = self->tick;
    int32_t life_number = self->fields[at->body.life];
    rp_life predicted = self->life;
    rp_vec feet = true_feet(self, context->pacer);

    confirm(self, context, mirror);
    if (self->is_alive && context->book->bodies_block && earlier)
        find_bystanders(self, context, &mirror->view, earlier);
    unsigned began = run_to(self, context, context->pacer->last_tick);
    if (!was_alive || self->fields[at->body.life] != life_number) {
        self->error = (rp_vec){0};
        if (self->is_alive) self->began |= began;
        return false;
    }
    self->error = rp_vec_add(self->error, rp_vec_sub(feet, true_feet(self, context->pacer)));
    if (!self->is_alive) return false;

    /* A swing or a dodge that only now comes to light still gets its cue. */
    rp_body_state state = rp_life_state(&self->life, self->tick);
    if (state != rp_life_state(&predicted, tick))
        self->began |= (state == RP_STATE_ATTACKING ? RP_BEGAN_SWING : 0) |
                       (state == RP_STATE_DODGING ? RP_BEGAN_DODGE : 0);
    return had_predicted && !are_alike(&predicted, &self->life);
}

void rp_self_show(rp_self *self, const rp_self_context *context, rp_figure *figure, rp_scene *scene)
{
    self->began |= run_to(self, context, context->pacer->last_tick);
    fade_error(self, context->pacer);
    if (self->is_alive) write_life(self, context->at);
    double part = part_shown(self, context->pacer);
    rp_vec feet = rp_vec_add(true_feet(self, context->pacer), self->error);
    feet.y = RP_MAX(feet.y, 0);
    figure->fields = self->fields;
    rp_figure_place(figure, feet);
    rp_figure_turn(figure, self->life_before.facing, self->life.facing, part);

    scene->own = self->own.fields;
    scene->own_tick = self->tick - 1 + part;
    scene->began = self->began;
    self->began = 0;
}
