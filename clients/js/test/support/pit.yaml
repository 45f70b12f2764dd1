pack: { format: 1, id: pit }

damage_types:
    blunt: {}

weapons:
    club: { name: Club, attack_time: 0.2, damage: 10, damage_type: blunt, reach: 1.5 }

bodies:
    hero: { health: 30, speed: 6, weapons: [club] }
    dummy: { health: 20, speed: 0 }

maps:
    pit: { width: 10, spawns: [{ at: [-2, 0, 1] }], npc_spawns: [{ at: [2, 0, -1] }] }

rules:
    # Over as soon as a bot has walked up to the dummy and hit it twice.
    brawl:
        {
            mode: arena,
            sides: free_for_all,
            map: pit,
            body: hero,
            score_limit: 1,
            npcs: [{ body: dummy }],
        }
