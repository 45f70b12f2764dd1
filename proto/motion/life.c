#include "proto/motion/life.h"

#include "proto/motion/angle.h"

void rp_life_face(rp_life *life, int32_t facing, bool plane)
{
    if (!plane)
        life->facing = facing;
    else if (rp_angle_direction(facing).x != 0)
        life->facing = rp_angle_direction(facing).x > 0 ? 0 : RP_HALF_TURN;
}

static void regenerate(rp_life *life, const rp_kit *kit)
{
    int32_t full = kit->energy * RP_TICK_HZ;
    int32_t energy = life->energy_sixtieths + kit->energy_per_second;
    life->energy_sixtieths = energy < full ? energy : full;
}

/* Pays all of a cost or none of it. */
static bool pay(rp_life *life, const rp_kit *kit, int32_t energy, int32_t health)
{
    if (!kit->pays) return true;
    if (!rp_life_can_pay(life, energy, health)) return false;
    life->energy_sixtieths -= energy * RP_TICK_HZ;
    life->health -= health;
    return true;
}

/* A switch asked for in mid-attack waits until the hands are free. */
static void note_wanted_slot(rp_life *life, const rp_kit *kit, int32_t pressed)
{
    for (int32_t slot = 0; slot < RP_SLOTS_MAX; slot++)
        if (pressed & RP_BUTTON_SLOT_1 << slot && kit->weapons[slot].attack_ticks > 0)
            life->wanted_slot = slot;
}

static bool switch_weapon(rp_life *life)
{
    if (life->wanted_slot == life->slot) return false;
    life->slot = life->wanted_slot;
    life->attack.combo_step = 0;
    return true;
}

static bool start_dodge(rp_life *life, const rp_kit *kit, const int32_t *intent, int32_t now)
{
    const rp_dodge *dodge = kit->dodge;
    if (!dodge || now < life->dodge_ready_at || !pay(life, kit, dodge->energy_cost, 0))
        return false;

    life->dodge_heading =
        intent[RP_IN_PACE] > 0 ? intent[RP_IN_HEADING] : (life->facing + RP_HALF_TURN) % RP_TURN;
    life->dodge_ends_at = now + dodge->ticks;
    life->dodge_ready_at = life->dodge_ends_at + dodge->cooldown_ticks;
    if (life->safe_until < now + dodge->safe_ticks) life->safe_until = now + dodge->safe_ticks;
    return true;
}

static bool start_attack(rp_life *life, const rp_kit *kit, int32_t now)
{
    const rp_handling *weapon = &kit->weapons[life->slot];
    if (weapon->attack_ticks == 0 || now < life->attack.ends_at ||
        !pay(life, kit, weapon->energy_cost, weapon->health_cost))
        return false;

    life->attack = (rp_attack){
        .peak_at = now + (weapon->attack_ticks + 1) / 2,
        .ends_at = now + weapon->attack_ticks,
        .combo_step = life->attack.combo_step % weapon->combo_length + 1,
    };
    life->safe_until = 0; /* nobody strikes from behind a spawn's protection */
    return true;
}

static rp_stride stride_of(const rp_life *life, const rp_kit *kit, const int32_t *intent,
                           int32_t now)
{
    rp_body_state state = rp_life_state(life, now);
    if (state == RP_STATE_DODGING && kit->dodge)
        return (rp_stride){life->dodge_heading, kit->dodge->distance / kit->dodge->ticks};
    if (state != RP_STATE_FREE) return (rp_stride){0};
    return (rp_stride){
        .heading = intent[RP_IN_HEADING],
        .speed = kit->speed * intent[RP_IN_PACE] / RP_FULL_PACE,
        .jump_height = intent[RP_IN_PRESSED] & RP_BUTTON_JUMP ? kit->jump_height : 0,
    };
}

rp_action rp_life_act(rp_life *life, const rp_kit *kit, const int32_t intent[RP_IN_FIELDS],
                      int32_t now)
{
    int32_t pressed = intent[RP_IN_PRESSED];
    bool is_held = intent[RP_IN_HELD] & RP_BUTTON_ATTACK;
    regenerate(life, kit);
    note_wanted_slot(life, kit, pressed);
    if (life->attack.peak_at && now >= life->attack.ends_at) {
        life->attack.peak_at = 0;
        if (!is_held) life->attack.combo_step = 0;
    }

    rp_action action = {0};
    if (rp_life_state(life, now) == RP_STATE_FREE) {
        rp_life_face(life, intent[RP_IN_FACING], kit->plane);
        action.switches = switch_weapon(life);
        action.dodges = pressed & RP_BUTTON_DODGE && start_dodge(life, kit, intent, now);
        action.swings = !action.dodges && (is_held || pressed & RP_BUTTON_ATTACK) &&
                        start_attack(life, kit, now);
        if (!action.swings) life->attack.combo_step = 0;
    }
    action.stride = stride_of(life, kit, intent, now);
    return action;
}
