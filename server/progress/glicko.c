/* The names are those of Glickman's "Example of the Glicko-2 system". */
#include "server/progress/glicko.h"

#include "base/memory.h"

static const double scale = 173.7178;
static const double pi = 3.14159265358979323846;
static const double tau = 0.5;
static const double tolerance = 1e-6;

/* Ours. Without them, a player who loses on purpose and wins by turns could drive their volatility,
 * and so the stakes of a match, as high as they liked. */
static const double volatility_max = 0.1;
static const double rating_max = 9999;

enum { ITERATIONS_MAX = 100 };

static double square(double x)
{
    return x * x;
}

typedef struct {
    double delta, phi, v, a;
} evidence;

static double f(const evidence *e, double x)
{
    double spread = square(e->phi) + e->v + exp(x);
    return exp(x) * (square(e->delta) - spread) / (2 * square(spread)) - (x - e->a) / square(tau);
}

/* The root of f, by the Illinois method. */
static double new_volatility(const evidence *e)
{
    double surprise = square(e->delta) - square(e->phi) - e->v;
    double a = e->a;
    double b = surprise > 0 ? log(surprise) : a - tau;
    while (surprise <= 0 && f(e, b) < 0) b -= tau;

    double f_a = f(e, a);
    double f_b = f(e, b);
    for (int i = 0; i < ITERATIONS_MAX && fabs(b - a) > tolerance; i++) {
        double c = a + (a - b) * f_a / (f_b - f_a);
        double f_c = f(e, c);
        if (f_c * f_b <= 0) {
            a = b;
            f_a = f_b;
        } else {
            f_a /= 2;
        }
        b = c;
        f_b = f_c;
    }
    return fmin(exp(a / 2), volatility_max);
}

rp_glicko rp_glicko_play(rp_glicko player, const rp_glicko_game *games, size_t count)
{
    double information = 0;
    double excess = 0;
    for (const rp_glicko_game *game = games; game < games + count; game++) {
        double g = 1 / sqrt(1 + 3 * square(game->deviation / scale / pi));
        /* Past this lead the expected score would round to 1, and v would be infinite. */
        double lead = RP_CLAMP(g * (player.rating - game->rating) / scale, -20, 20);
        double expected = 1 / (1 + exp(-lead));
        information += game->weight * square(g) * expected * (1 - expected);
        excess += game->weight * g * (game->score - expected);
    }

    double phi = player.deviation / scale;
    double v = 1 / information;
    double sigma = new_volatility(&(evidence){v * excess, phi, v, log(square(player.volatility))});
    phi = 1 / sqrt(1 / (square(phi) + square(sigma)) + information);
    return (rp_glicko){
        .rating = RP_CLAMP(player.rating + scale * square(phi) * excess, 0, rating_max),
        .deviation = fmin(scale * phi, RP_GLICKO_UNRATED.deviation),
        .volatility = sigma,
    };
}

rp_glicko rp_glicko_rest(rp_glicko player, double periods)
{
    double drift = periods * square(scale * player.volatility);
    player.deviation = fmin(sqrt(square(player.deviation) + drift), RP_GLICKO_UNRATED.deviation);
    return player;
}
