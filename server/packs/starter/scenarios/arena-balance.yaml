format: 1
about: Hammer against emberblade, first to three kills. Try it with --runs 10000.

# The weapons are the pack's own, so a change to either shows here.
content:
  bodies:
    smith: {health: 100, energy: 100, energy_regen: 22, speed: 5.5, weapons: [hammer]}
    pyromancer: {health: 100, energy: 100, energy_regen: 22, speed: 5.5, weapons: [emberblade]}
  maps:
    ring: {width: 16, spawns: [{at: [0, 0, 0], spread: 6}]}
  rules:
    duel:
      mode: arena
      sides: free_for_all
      map: ring
      body: smith
      score_limit: 3
      time_limit: 120
      respawn: 1
      stun_immunity: 0.4

rules: duel
seats:
  - {name: hammer, ai: true}
  - {name: emberblade, ai: true}
bodies:
  - {name: hammer, body: smith, at: [-4, 0, 0], facing: 0}
  - {name: emberblade, body: pyromancer, at: [4, 0, 0], facing: 180}

runs: 200
win_rates:
  hammer: {min: 20, max: 80}
  emberblade: {min: 20, max: 80}
