# Any fighter can be in a player's party or the AI's. Without `ai`, the AI uses all its skills alike.
# The six classes come first. Their `ai` plays an empty seat, and either side in `riposte sim`.

fighters:
  knight:
    name: Knight
    hp: 170
    sp: 30
    attack: 18
    defence: 18
    speed: 10
    critical: 5
    basic_attack: slash
    skills: [shield_bash, cleave, sunder, rally]
    ai:
      - {action: attack, weight: 2}
      - {skill: shield_bash, weight: 3, unless_target: [stunned, asleep]}
      - {skill: cleave, weight: 2}
      - {skill: sunder, weight: 2, target: strongest, unless_target: [sundered]}
      - {skill: rally, unless: [emboldened]}
      - {item: potion, weight: 8, target: weakest, target_hp_below: 30}
      - {item: phoenix_plume, weight: 12}
    meta: {model: knight, weapon: sword, height: 1.85, colour: "#4f8fe0",
           about: "Takes the blows that would fell the others."}

  rogue:
    name: Rogue
    hp: 95
    sp: 32
    attack: 14
    defence: 12
    speed: 15
    evasion: 15
    critical: 20
    basic_attack: jab
    skills: [flurry, venom_blade, quick_cut, smoke_bomb]
    ai:
      - {action: attack, target: weakest}
      - {skill: flurry, weight: 5, target: weakest}
      - {skill: venom_blade, weight: 3, target: strongest, unless_target: [poisoned]}
      - {skill: quick_cut}
      - {skill: smoke_bomb}
      - {item: fire_flask, weight: 2}
      - {item: potion, weight: 8, target: weakest, target_hp_below: 30}
      - {item: phoenix_plume, weight: 12}
    meta: {model: rogue, weapon: daggers, height: 1.7, colour: "#5d5f73",
           about: "Quick, elusive and often critical."}

  ranger:
    name: Ranger
    hp: 100
    sp: 30
    attack: 15
    defence: 13
    speed: 13
    accuracy: 10
    evasion: 5
    critical: 12
    basic_attack: shoot
    skills: [volley, aimed_shot, pinning_shot]
    ai:
      - {action: attack, target: weakest}
      - {skill: volley, weight: 3}
      - {skill: aimed_shot, weight: 3, target: weakest}
      - {skill: pinning_shot, weight: 2, target: strongest, unless_target: [slowed]}
      - {item: potion, weight: 8, target: weakest, target_hp_below: 30}
      - {item: phoenix_plume, weight: 12}
    meta: {model: ranger, weapon: bow, height: 1.75, colour: "#5f9a48",
           about: "Seldom misses."}

  mage:
    name: Mage
    hp: 95
    sp: 64
    attack: 8
    defence: 11
    magic: 22
    speed: 11
    critical: 5
    resistances: {fire: 25}
    basic_attack: bash
    skills: [firebolt, ember_storm, ice_shards, slumber]
    ai:
      - {skill: firebolt, weight: 4, target: weakest, unless: [silenced], unless_target: [mirrored]}
      - {skill: ember_storm, weight: 2, unless: [silenced], unless_target: [mirrored]}
      - {skill: ice_shards, weight: 2, unless: [silenced], unless_target: [mirrored]}
      - {skill: slumber, target: strongest, unless: [silenced], unless_target: [mirrored]}
      - {item: remedy}
    meta: {model: mage, weapon: staff, height: 1.7, colour: "#c2452d",
           about: "Frail, and deadly while the magic lasts."}

  cleric:
    name: Cleric
    hp: 115
    sp: 62
    attack: 13
    defence: 14
    magic: 18
    speed: 10
    resistances: {blood: 50}
    basic_attack: bash
    skills: [mend, prayer, raise, purify, ward]
    ai:
      - {action: attack, weight: 3, target: weakest}
      - {skill: mend, weight: 20, target: weakest, target_hp_below: 50, unless: [silenced]}
      - {skill: prayer, weight: 6, target_hp_below: 50, unless: [silenced]}
      - {skill: raise, weight: 30, unless: [silenced]}
      - {skill: purify, weight: 2, unless: [silenced]}
      - {skill: ward, target: weakest, unless: [silenced]}
      - {item: remedy}
    meta: {model: cleric, weapon: hammer, height: 1.75, colour: "#e8e4d8",
           about: "Keeps the party on its feet."}

  enchanter:
    name: Enchanter
    hp: 100
    sp: 60
    attack: 9
    defence: 12
    magic: 18
    speed: 13
    evasion: 5
    basic_attack: jab
    skills: [quicken, mirror, hush, star_shower, dispel]
    ai:
      - {skill: star_shower, weight: 6, unless: [silenced], unless_target: [mirrored]}
      - {skill: quicken, weight: 3, unless: [silenced]}
      - {skill: dispel, weight: 4, unless: [silenced]}
      - {skill: mirror, unless: [silenced]}
      - {skill: hush, unless: [silenced], unless_target: [mirrored]}
      - {item: potion, weight: 8, target: weakest, target_hp_below: 30}
      - {item: phoenix_plume, weight: 12}
    meta: {model: enchanter, weapon: staff, height: 1.7, colour: "#a55eea",
           about: "Bends the battle rather than the enemy."}

  goblin:
    name: Goblin
    hp: 125
    sp: 8
    attack: 22
    speed: 12
    evasion: 5
    basic_attack: slash
    skills: [quick_cut]
    meta: {model: raider, weapon: axe, height: 1.3, colour: "#7f9a48",
           about: "Weak alone, and never alone."}

  wolf:
    name: Wolf
    hp: 95
    attack: 16
    speed: 17
    evasion: 10
    resistances: {fire: -50}
    basic_attack: maul
    ai: [{action: attack, target: weakest}, {action: attack}]
    meta: {model: hound, weapon: none, height: 1.1, colour: "#858a9e",
           about: "Goes for the weakest. Fears fire."}

  cave_spider:
    name: Cave spider
    hp: 110
    sp: 20
    attack: 19
    speed: 14
    immunities: [poisoned]
    basic_attack: jab
    skills: [venom_blade, pinning_shot]
    meta: {model: spider, weapon: none, height: 1.0, colour: "#66528c",
           about: "Its bite lingers."}

  skeleton:
    name: Skeleton
    hp: 125
    sp: 16
    attack: 21
    defence: 13
    speed: 9
    resistances: {pierce: 50, blood: 100, crush: -50}
    immunities: [asleep, poisoned]
    basic_attack: slash
    skills: [cleave]
    meta: {model: skeleton, weapon: sword, height: 1.8, colour: "#e8e4d8",
           about: "Points slip between its ribs. Bring something blunt."}

  goblin_shaman:
    name: Goblin shaman
    hp: 95
    sp: 45
    magic: 19
    speed: 11
    basic_attack: bash
    skills: [mend, firebolt, quicken]
    ai:
      - {skill: mend, weight: 6, target: weakest, target_hp_below: 50}
      - {skill: firebolt, weight: 3}
      - {skill: quicken, target: strongest}
    meta: {model: shaman, weapon: staff, height: 1.3, colour: "#7f9a48",
           about: "Bring it down first."}

  wisp:
    name: Frost wisp
    hp: 65
    sp: 40
    magic: 17
    speed: 15
    evasion: 25
    resistances: {slash: 40, pierce: 40, crush: 40, frost: 100, fire: -50}
    basic_attack: jab
    skills: [ice_shards, slumber]
    ai: [{skill: ice_shards, weight: 3}, {skill: slumber}]
    meta: {model: wisp, weapon: none, height: 1.0, colour: "#9fd0e6",
           about: "Hard to hit with steel. Melts in fire."}

  troll:
    name: Troll
    hp: 440
    sp: 30
    attack: 36
    defence: 12
    speed: 9
    resistances: {fire: -25}
    statuses: [mending]
    basic_attack: bash
    skills: [quake, sunder]
    ai: [{action: attack, weight: 2}, {skill: sunder}, {skill: quake, weight: 20, every: 3}]
    bounty: 3
    meta: {model: ogre, weapon: club, height: 2.8, colour: "#8f9a78",
           about: "Slow, and its wounds close at first."}

  # Starts behind a mirror, which teaches what the queen will do.
  glass_sentinel:
    name: Glass sentinel
    hp: 140
    sp: 18
    attack: 20
    defence: 16
    speed: 8
    resistances: {crush: -50}
    immunities: [asleep, poisoned]
    statuses: [mirrored]
    basic_attack: bash
    skills: [shield_bash]
    bounty: 2
    meta: {model: golem, weapon: hammer, height: 2.1, colour: "#a9dcf5", trim: "#b48cff",
           about: "Sends spells back. Shatters under a heavy blow."}

  # The boss. She renews her mirror every fourth turn: dispel it, or use steel until it fades.
  mirror_queen:
    name: The Mirror Queen
    hp: 610
    sp: 400
    attack: 24
    defence: 15
    magic: 25
    speed: 16
    critical: 5
    resistances: {frost: 25, blood: 50}
    immunities: [stunned, asleep, silenced]
    statuses: [mirrored]
    basic_attack: slash
    skills: [glass_veil, ice_shards, star_shower, ember_storm]
    ai:
      - {skill: glass_veil, weight: 1000, every: 4}
      - {action: attack}
      - {skill: ice_shards, weight: 2, target: strongest}
      - {skill: star_shower, weight: 2}
      - {skill: ember_storm, weight: 4, hp_below: 40}
    bounty: 20
    meta: {model: queen, weapon: spear, height: 2.6, colour: "#c8f1ff",
           about: "Spells return to their caster while her mirror holds."}

parties:
  vanguard:
    name: The Vanguard
    fighters: [knight, ranger, mage, cleric]
    items: [{item: potion, count: 4}, {item: ether}, {item: phoenix_plume, count: 2}, {item: remedy}]
  shadows:
    name: The Shadows
    fighters: [rogue, ranger, enchanter, cleric]
    items: [{item: potion, count: 2}, {item: ether}, {item: phoenix_plume}, {item: fire_flask}]
  circle:
    name: The Circle
    fighters: [knight, rogue, mage, enchanter]
    items: [{item: potion, count: 4}, {item: ether, count: 2}, {item: phoenix_plume, count: 2}]

  goblin_camp:
    name: Goblin camp
    fighters: [goblin, goblin, goblin, goblin_shaman]
    meta: {scene: camp}
  wolf_pack:
    name: Wolf pack
    fighters: [wolf, wolf, wolf, cave_spider]
    meta: {scene: forest}
  crypt:
    name: The crypt
    fighters: [skeleton, skeleton, wisp, wisp]
    meta: {scene: crypt}
  troll_bridge:
    name: Troll bridge
    fighters: [troll, goblin, cave_spider, goblin_shaman]
    meta: {scene: bridge}
  hall_of_mirrors:
    name: Hall of mirrors
    fighters: [glass_sentinel, mirror_queen, glass_sentinel]
    meta: {scene: hall}

rules:
  battle:
    name: Into the wilds
    mode: battle
    parties: [vanguard, shadows, circle]
    enemies: [goblin_camp, wolf_pack, crypt, troll_bridge]
    flee_chance: 60

  battle_boss:
    name: The Mirror Queen
    mode: battle
    parties: [vanguard, shadows, circle]
    enemies: [hall_of_mirrors]

  battle_practice:
    name: Practice, with undo
    mode: battle
    practice: true
    parties: [vanguard, shadows, circle]
    enemies: [goblin_camp, wolf_pack, crypt, troll_bridge, hall_of_mirrors]

  battle_duel:
    name: Duel
    mode: battle
    ranked_players: 2
    parties: [vanguard, shadows, circle]
    max_turns: 200
