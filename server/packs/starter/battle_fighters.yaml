# Any fighter can be in a player's party or the AI's. Without `ai`, the AI uses all its skills alike.

fighters:
  knight:
    name: Knight
    hp: 150
    sp: 30
    attack: 17
    defence: 18
    speed: 10
    critical: 5
    basic_attack: slash
    skills: [shield_bash, cleave, sunder, rally]
    meta: {model: knight, colour: "#4f8fe0"}

  rogue:
    name: Rogue
    hp: 100
    sp: 32
    attack: 15
    defence: 12
    speed: 16
    evasion: 15
    critical: 20
    basic_attack: jab
    skills: [flurry, venom_blade, quick_cut, smoke_bomb]
    meta: {model: rogue, colour: "#5d5f73"}

  ranger:
    name: Ranger
    hp: 110
    sp: 34
    attack: 16
    defence: 13
    speed: 13
    accuracy: 10
    evasion: 5
    critical: 12
    basic_attack: jab
    skills: [volley, aimed_shot, pinning_shot]
    meta: {model: ranger, colour: "#5f9a48"}

  mage:
    name: Mage
    hp: 90
    sp: 64
    attack: 8
    defence: 11
    magic: 21
    speed: 11
    critical: 5
    resistances: {fire: 25}
    basic_attack: bash
    skills: [firebolt, ember_storm, ice_shards, slumber]
    ai:
      - {skill: firebolt, weight: 3, target: weakest}
      - {skill: ember_storm, weight: 3}
      - {skill: ice_shards, weight: 2}
      - {skill: slumber, target: strongest}
    meta: {model: mage, colour: "#c2452d"}

  cleric:
    name: Cleric
    hp: 110
    sp: 56
    attack: 12
    defence: 14
    magic: 17
    speed: 10
    resistances: {blood: 50}
    basic_attack: bash
    skills: [mend, prayer, raise, purify, ward]
    ai:
      - {action: attack, weight: 3}
      - {skill: mend, weight: 20, target: weakest, target_hp_below: 50}
      - {skill: prayer, weight: 6, target_hp_below: 50}
      - {skill: raise, weight: 30}
      - {skill: purify, weight: 2}
      - {skill: ward, target: weakest}
    meta: {model: cleric, colour: "#e8e4d8"}

  enchanter:
    name: Enchanter
    hp: 95
    sp: 60
    attack: 9
    defence: 12
    magic: 17
    speed: 13
    evasion: 5
    basic_attack: jab
    skills: [quicken, mirror, hush, star_shower, dispel]
    ai:
      - {skill: star_shower, weight: 5}
      - {skill: quicken, weight: 3}
      - {skill: dispel, weight: 4}
      - {skill: mirror}
      - {skill: hush}
    meta: {model: mage, colour: "#a55eea"}

  goblin:
    name: Goblin
    hp: 75
    sp: 8
    attack: 14
    speed: 12
    evasion: 5
    basic_attack: slash
    skills: [quick_cut]
    meta: {model: raider, colour: "#7f9a48"}

  # A pack goes for whoever is closest to falling.
  wolf:
    name: Wolf
    hp: 70
    attack: 14
    speed: 17
    evasion: 10
    resistances: {fire: -50}
    basic_attack: maul
    ai: [{action: attack, target: weakest}, {action: attack}]
    meta: {model: hound, colour: "#6b6258"}

  cave_spider:
    name: Cave spider
    hp: 80
    sp: 20
    attack: 16
    speed: 14
    immunities: [poisoned]
    basic_attack: jab
    skills: [venom_blade, pinning_shot]
    meta: {model: spider, colour: "#4b4b5e"}

  # Points slip between its ribs. Bring something blunt.
  skeleton:
    name: Skeleton
    hp: 95
    sp: 16
    attack: 17
    defence: 13
    speed: 9
    resistances: {pierce: 50, blood: 100, crush: -50}
    immunities: [asleep, poisoned]
    basic_attack: slash
    skills: [cleave]
    meta: {model: skeleton, colour: "#e8e4d8"}

  goblin_shaman:
    name: Goblin shaman
    hp: 70
    sp: 45
    magic: 15
    speed: 11
    basic_attack: bash
    skills: [mend, firebolt, quicken]
    ai:
      - {skill: mend, weight: 6, target: weakest, target_hp_below: 50}
      - {skill: firebolt, weight: 3}
      - {skill: quicken, target: strongest}
    meta: {model: mage, colour: "#7f9a48"}

  # Hard to hit, and little but magic hurts it.
  wisp:
    name: Frost wisp
    hp: 50
    sp: 40
    magic: 14
    speed: 15
    evasion: 25
    resistances: {slash: 40, pierce: 40, crush: 40, frost: 100, fire: -50}
    basic_attack: jab
    skills: [ice_shards, slumber]
    ai: [{skill: ice_shards, weight: 3}, {skill: slumber}]
    meta: {model: wisp, colour: "#9fd0e6"}

  troll:
    name: Troll
    hp: 260
    sp: 30
    attack: 24
    defence: 12
    speed: 7
    resistances: {fire: -25}
    statuses: [mending]
    basic_attack: bash
    skills: [quake, sunder]
    ai: [{action: attack, weight: 2}, {skill: sunder}, {skill: quake, weight: 20, every: 3}]
    bounty: 3
    meta: {model: ogre, colour: "#a08a5c"}

  # Starts behind a mirror, which teaches what the queen will do.
  glass_sentinel:
    name: Glass sentinel
    hp: 100
    sp: 18
    attack: 16
    defence: 16
    speed: 8
    resistances: {crush: -50}
    immunities: [asleep, poisoned]
    statuses: [mirrored]
    basic_attack: bash
    skills: [shield_bash]
    bounty: 2
    meta: {model: knight, colour: "#c8f1ff"}

  # The boss. She renews her mirror every fourth turn: dispel it, or use steel until it fades.
  mirror_queen:
    name: The Mirror Queen
    hp: 480
    sp: 400
    attack: 18
    defence: 15
    magic: 18
    speed: 14
    critical: 5
    resistances: {frost: 50, blood: 50}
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
    meta: {model: queen, colour: "#c8f1ff"}

parties:
  vanguard:
    name: The Vanguard
    fighters: [knight, ranger, mage, cleric]
    items: [{item: potion, count: 3}, {item: ether}, {item: phoenix_plume}, {item: remedy, count: 2}]
  shadows:
    name: The Shadows
    fighters: [rogue, ranger, enchanter, cleric]
    items: [{item: potion, count: 3}, {item: fire_flask, count: 2}, {item: phoenix_plume}]
  circle:
    name: The Circle
    fighters: [knight, rogue, mage, enchanter]
    items: [{item: potion, count: 5}, {item: ether, count: 2}, {item: phoenix_plume, count: 2}]

  goblin_camp: {name: Goblin camp, fighters: [goblin, goblin, goblin, goblin_shaman]}
  wolf_pack: {name: Wolf pack, fighters: [wolf, wolf, wolf, cave_spider]}
  crypt: {name: The crypt, fighters: [skeleton, skeleton, wisp, wisp]}
  troll_bridge: {name: Troll bridge, fighters: [troll, cave_spider, goblin_shaman]}
  hall_of_mirrors: {name: Hall of mirrors, fighters: [glass_sentinel, mirror_queen, glass_sentinel]}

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
    parties: [vanguard, shadows, circle]
    max_turns: 200
