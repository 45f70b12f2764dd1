# What puzzle levels are made of. A period is the number of turns between a piece's acts.

pieces:
  hunter:
    name: Hunter
    behaviour: hunter
    symbol: "@"
    health: 3
    damage: 1
    damage_type: slash
    meta: {shape: hunter, colour: "#4f8fe0"}

  # Blades do nothing to it, and one blow from it kills. Go round it, or blow it up.
  sentinel:
    name: Sentinel
    behaviour: patroller
    health: 3
    damage: 3
    damage_type: crush
    resistances: {slash: 100}
    meta: {shape: golem, weapon: spear, colour: "#9aa5b1", trim: "#ff5a4a",
           about: "Blades cannot cut it, and one blow kills."}

  # On normal it dies before it can bite. On hard each one costs a point of health.
  rat:
    name: Rat
    behaviour: rat
    symbol: r
    damage: 1
    damage_type: pierce
    period: 2
    hard: {health: 2, period: 1}
    meta: {shape: rat, colour: "#a9825a"}

  # A slow chaser that only fire can hurt.
  beetle:
    name: Iron beetle
    behaviour: rat
    symbol: b
    health: 3
    damage: 3
    damage_type: crush
    period: 3
    hard: {period: 2}
    resistances: {slash: 100}
    meta: {shape: beetle, colour: "#3f9f8f", about: "Follows you. Only fire hurts it."}

  whelp:
    name: Whelp
    behaviour: rat
    damage: 1
    damage_type: pierce
    period: 2
    meta: {shape: rat, colour: "#d8b48a"}

  rat_king:
    name: The Rat King
    behaviour: boss
    symbol: K
    size: 2
    health: 10
    damage: 2
    damage_type: crush
    period: 4
    hard: {health: 13, period: 3}
    phases:
      - {summons: whelp}
      - {health: 50, haste: 1, summons: whelp, chases: true}
    meta: {shape: rat_king, colour: "#8f7f86", about: "Summons whelps, and strikes hard."}

  dynamite:
    name: Dynamite
    behaviour: dynamite
    symbol: "!"
    damage: 4
    damage_type: fire
    period: 4
    hard: {period: 3}
    meta: {shape: dynamite, colour: "#e5482f"}

  rubble: {name: Cracked wall, behaviour: weak_wall, symbol: "%", meta: {shape: rubble, colour: "#8a7f70"}}
  crate: {name: Crate, behaviour: block, symbol: $, meta: {shape: crate, colour: "#c8954a"}}
  key: {name: Brass key, behaviour: key, symbol: k, meta: {shape: key, colour: "#f0c93c"}}
  door: {name: Brass door, behaviour: door, symbol: D, opened_by: key, meta: {shape: door, colour: "#f0c93c"}}
  plate: {name: Pressure plate, behaviour: switch, symbol: _, meta: {shape: plate, colour: "#7fd6c2"}}
  gate: {name: Gate, behaviour: door, symbol: G, opened_by: plate, meta: {shape: gate, colour: "#7fd6c2"}}
  stairs: {name: Stairs, behaviour: exit, symbol: ">", meta: {shape: stairs, colour: "#f4f1e8"}}
