#include "proto/motion/sweep.h"
#include "tests/vectors/vectors.h"

#include <string.h>

static const double TRAVEL_TOLERANCE_METRES = 1e-9;
static const double NORMAL_TOLERANCE = 1e-8;

TestSuite(sweeps, .timeout = 60);

static double next_number(char **rest)
{
    const char *start = *rest;
    double number = strtod(start, rest);
    if (*rest == start) cr_assert_fail("expected a number at '%s'", start);
    return number;
}

static rp_vec next_vector(char **rest)
{
    double x = next_number(rest);
    double y = next_number(rest);
    return (rp_vec){x, y, next_number(rest)};
}

static rp_capsule next_capsule(char **rest)
{
    rp_vec a = next_vector(rest);
    rp_vec b = next_vector(rest);
    return (rp_capsule){a, b, next_number(rest)};
}

static void check_row(int line, char *row)
{
    const char *family = strsep(&row, "\t");
    cr_assert(row, "line %d has one column", line);
    rp_capsule moving = next_capsule(&row);
    rp_vec motion = next_vector(&row);
    rp_capsule still = next_capsule(&row);
    bool hits = next_number(&row) != 0;
    double t = next_number(&row);
    rp_vec normal = next_vector(&row);

    rp_contact contact;
    if (rp_sweep_capsule(&moving, motion, &still, &contact) != hits) {
        cr_expect_fail("line %d (%s) should %s", line, family, hits ? "hit" : "miss");
    } else if (hits) {
        double travel_error = fabs(contact.t - t) * rp_vec_length(motion);
        double normal_error = t > 0 ? rp_vec_length(rp_vec_sub(contact.normal, normal)) : 0;
        cr_expect(travel_error <= TRAVEL_TOLERANCE_METRES && normal_error <= NORMAL_TOLERANCE,
                  "line %d (%s): travel is off by %g m, the normal by %g", line, family,
                  travel_error, normal_error);
    }
}

Test(sweeps, every_reference_case_has_the_same_contact)
{
    FILE *file = open_vectors("sweeps.tsv");
    char row[1024];
    int line = 0;
    while (fgets(row, sizeof row, file))
        if (++line > 1) check_row(line, row);
    fclose(file);
    cr_assert_gt(line, 1, "sweeps.tsv has no cases");
    cr_log_info("%d sweeps", line - 1);
}
