#include "clients/c/prediction/layout.h"

#include "base/memory.h"

enum { GRID_EXTENT_MAX = RP_EXTENT_MAX / RP_GRID_STEP };

static int need(int index, bool *is_complete)
{
    *is_complete &= index >= 0;
    return index;
}

/* clang-format off */
#define FIELD(kind, name) need(rp_mirror_entity_field(mirror, kind, #name), &is_complete)
#define OWN(name)         need(rp_mirror_own_field(mirror, #name), &is_complete)
#define INPUT(name)       need(rp_mirror_input_field(mirror, #name), &is_complete)
#define XYZ(kind, prefix) {FIELD(kind, prefix##x), FIELD(kind, prefix##y), FIELD(kind, prefix##z)}
#define BODY(name)        .name = FIELD(body, name)
#define MINE(name)        .name = OWN(name)
/* clang-format on */

bool rp_layout_find(rp_layout *layout, const rp_mirror *mirror)
{
    bool is_complete = true;
    int body = rp_mirror_entity_kind(mirror, "body");
    int pickup = rp_mirror_entity_kind(mirror, "pickup");
    int shot = rp_mirror_entity_kind(mirror, "projectile");
    int door = rp_mirror_entity_kind(mirror, "door");
    *layout = (rp_layout){
        .body = {body, BODY(facing), BODY(state), BODY(health), BODY(health_max), BODY(weapon),
                 BODY(life), BODY(safe), BODY(type), BODY(side), XYZ(body, )},
        .pickup = {pickup, FIELD(pickup, available), FIELD(pickup, type), XYZ(pickup, )},
        .projectile = {shot, FIELD(shot, launched_at), FIELD(shot, weapon), XYZ(shot, ),
                       XYZ(shot, speed_)},
        .door = {door, FIELD(door, open), FIELD(door, box)},
        .own = {MINE(body), MINE(energy), MINE(energy_rest), MINE(rise), MINE(push_x), MINE(push_z),
                MINE(push_ticks), MINE(attack_ready_at), MINE(attack_peak_at), MINE(combo_step),
                MINE(stunned_until), MINE(dodge_heading), MINE(dodge_ends_at), MINE(dodge_ready_at),
                MINE(slot), MINE(wanted_slot),
                .weapons = {OWN(weapon_1), OWN(weapon_2), OWN(weapon_3), OWN(weapon_4)},
                .rest = {OWN(x_rest), OWN(y_rest), OWN(z_rest)}},
        .input = {[RP_IN_HEADING] = INPUT(heading),
                  [RP_IN_PACE] = INPUT(pace),
                  [RP_IN_FACING] = INPUT(facing),
                  [RP_IN_HELD] = INPUT(held),
                  [RP_IN_PRESSED] = INPUT(pressed),
                  [RP_IN_AIMING] = INPUT(aiming),
                  [RP_IN_AIM_X] = INPUT(aim_x),
                  [RP_IN_AIM_Y] = INPUT(aim_y),
                  [RP_IN_AIM_Z] = INPUT(aim_z)},
    };
    return is_complete;
}

static int32_t from_grid(int32_t steps)
{
    return RP_CLAMP(steps, -GRID_EXTENT_MAX, GRID_EXTENT_MAX) * RP_GRID_STEP;
}

rp_point rp_layout_point(const int32_t *fields, rp_xyz_fields at)
{
    return (rp_point){from_grid(fields[at.x]), from_grid(fields[at.y]), from_grid(fields[at.z])};
}
