maps:
  gatehouse:
    name: The Gatehouse
    width: 30
    depth: 14
    boxes:
      - {min: [6, 0, -7], max: [7, 2.6, -2], meta: {model: wall}}
      - {min: [6, 0, 2], max: [7, 2.6, 7], meta: {model: wall}}
      - {min: [6.2, 0, -2], max: [6.8, 2.6, 2], door: portcullis, meta: {model: gate}}
      - {min: [-4, 0, -5], max: [-3, 4, -4], meta: {model: pillar}}
      - {min: [-4, 0, 4], max: [-3, 4, 5], meta: {model: pillar}}
    zones:
      - {id: yard, min: [-8, 0, -7], max: [6, 4, 7]}
      - {id: graves, min: [0, 0, -2.5], max: [5, 4, 2.5]}
    spawns: [{at: [-12, 0, 0], spread: 1.5}]
    pickups: [{pickup: chest, at: [10, 0.5, 0]}]
    exit: {at: [13.5, 0, 0]}
    meta: {ground: overgrown, floor: "#55704a", foliage: "#3f6b3a", stone: "#8d8f94", sky: "#55608a"}

  crypt:
    name: The Crypt
    requires: {crypt_key: 1}
    width: 30
    depth: 16
    boxes:
      - {min: [7, 0, -8], max: [8, 2.6, -2], meta: {model: wall}}
      - {min: [7, 0, 2], max: [8, 2.6, 8], meta: {model: wall}}
      - {min: [7.2, 0, -2], max: [7.8, 2.6, 2], door: vault, meta: {model: gate}}
      - {min: [-7, 0, -5], max: [-4, 1, -3.5], meta: {model: dais}}
      - {min: [-7, 0, 3.5], max: [-4, 1, 5], meta: {model: dais}}
    zones:
      - {id: embers, min: [-1, 0, -1.5], max: [2, 0.5, 1.5], meta: {colour: "#ff6b2c"}}
      - {id: niches, min: [3, 0, -1.5], max: [6, 4, 1.5]}
    spawns: [{at: [-12, 0, 0], spread: 1.5}]
    npc_spawns: [{at: [3, 0, -5], spread: 1.5}, {at: [3, 0, 5], spread: 1.5}]
    pickups:
      - {pickup: brazier, at: [0, 0.5, -6]}
      - {pickup: brazier, at: [0, 0.5, 6]}
      - {pickup: spring, at: [-9, 0.5, 6]}
      - {pickup: chest, at: [10.5, 0.5, 0]}
    exit: {at: [13.5, 0, 0]}
    meta: {floor: "#5d5a66", stone: "#77737f", sky: "#1f1c2e", sun: "#ffb070"}

  throne_room:
    name: The Throne Room
    requires: {royal_seal: 1}
    width: 28
    depth: 18
    boxes:
      - {min: [-9, 0, -9], max: [-8, 2.6, -2], meta: {model: wall}}
      - {min: [-9, 0, 2], max: [-8, 2.6, 9], meta: {model: wall}}
      - {min: [11, 0, -2], max: [14, 0.8, 2], meta: {model: dais}}
      - {min: [0, 0, -6], max: [1.2, 5, -4.8], meta: {model: pillar}}
      - {min: [0, 0, 4.8], max: [1.2, 5, 6], meta: {model: pillar}}
    zones:
      - {id: throne, min: [7, 0, -1.5], max: [10, 4, 1.5]}
    spawns: [{at: [-11.5, 0, 0], spread: 1}]
    npc_spawns: [{at: [8, 0, -6], spread: 1.5}, {at: [8, 0, 6], spread: 1.5}]
    pickups:
      - {pickup: spring, at: [-5, 0.5, -7]}
      - {pickup: spring, at: [-5, 0.5, 7]}
    meta: {floor: "#4d4660", stone: "#6d6780", sky: "#1b2420", sun: "#b8f090", banner: "#3f7f3a"}
