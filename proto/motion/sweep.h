/* Continuous collision: when does a moving shape first touch a still one? */
#pragma once

#include "proto/motion/vector.h"

#include <stdbool.h>

/* Everything within `radius` of the segment from `a` to `b`. With a == b it is a sphere. */
typedef struct {
    rp_vec a, b;
    double radius;
} rp_capsule;

typedef struct {
    double t;      /* the part of the motion done; 0 if the shapes overlap at the start */
    rp_vec normal; /* from the still shape to the moving one; zero if their cores meet */
    rp_vec point;  /* on the still shape */
} rp_contact;

bool rp_sweep_capsule(const rp_capsule *moving, rp_vec motion, const rp_capsule *still,
                      rp_contact *contact);

bool rp_sweep_sphere_box(rp_vec centre, double radius, rp_vec motion, rp_vec box_min,
                         rp_vec box_max, rp_contact *contact);

/* Whether the segment from `from` over `motion` touches the box, and at what part of it. */
bool rp_segment_meets_box(rp_vec from, rp_vec motion, rp_vec box_min, rp_vec box_max, double *t);
