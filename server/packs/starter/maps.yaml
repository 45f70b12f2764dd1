# Y is up, and the floor is centred on the origin.

maps:
  # Four pillars to break a line of fire, and a dais with the best prize on top.
  courtyard:
    name: The Courtyard
    width: 32
    boxes:
      - {min: [-2, 0, -2], max: [2, 0.8, 2], meta: {model: dais}}
      - {min: [-8, 0, -8], max: [-6, 5, -6], meta: {model: pillar}}
      - {min: [6, 0, -8], max: [8, 5, -6], meta: {model: pillar}}
      - {min: [-8, 0, 6], max: [-6, 5, 8], meta: {model: pillar}}
      - {min: [6, 0, 6], max: [8, 5, 8], meta: {model: pillar}}
      - {min: [-3, 0, -11.4], max: [3, 1.2, -10.6], meta: {model: hedge}}
      - {min: [-3, 0, 10.6], max: [3, 1.2, 11.4], meta: {model: hedge}}
    spawns:
      - {at: [-12, 0, -5], spread: 2}
      - {at: [-12, 0, 5], spread: 2}
      - {at: [12, 0, -5], spread: 2}
      - {at: [12, 0, 5], spread: 2}
      - {at: [0, 0, -7], spread: 2}
      - {at: [0, 0, 7], spread: 2}
    npc_spawns:
      - {at: [-13, 0, -13], spread: 2}
      - {at: [13, 0, -13], spread: 2}
      - {at: [-13, 0, 13], spread: 2}
      - {at: [13, 0, 13], spread: 2}
    pickups:
      - {pickup: emberblade, at: [0, 1.3, 0]}
      - {pickup: hammer, at: [-9.5, 0.5, -9.5]}
      - {pickup: spear, at: [9.5, 0.5, -9.5]}
      - {pickup: daggers, at: [-9.5, 0.5, 9.5]}
      - {pickup: bloodthorn, at: [9.5, 0.5, 9.5]}
      - {pickup: salve, at: [0, 0.5, -13.5]}
      - {pickup: salve, at: [0, 0.5, 13.5]}
      - {pickup: tonic, at: [-7, 0.5, 0]}
      - {pickup: tonic, at: [7, 0.5, 0]}
    meta: {floor: "#a69680", sky: "#a9cbe8", sun: "#ffe0b0", stone: "#aeaca8", banner: "#a8242f"}

  # Two camps and three lanes. The middle one is the shortest, and goes through the keep.
  ruins:
    name: The Ruined Keep
    width: 56
    depth: 32
    boxes:
      - {min: [-7, 0, -6.5], max: [-1.5, 4, -5.5], meta: {model: wall}}
      - {min: [1.5, 0, -6.5], max: [7, 4, -5.5], meta: {model: wall}}
      - {min: [-7, 0, 5.5], max: [-1.5, 4, 6.5], meta: {model: wall}}
      - {min: [1.5, 0, 5.5], max: [7, 4, 6.5], meta: {model: wall}}
      - {min: [-7, 0, -5.5], max: [-6, 4, -1.75], meta: {model: wall}}
      - {min: [-7, 0, 1.75], max: [-6, 4, 5.5], meta: {model: wall}}
      - {min: [6, 0, -5.5], max: [7, 4, -1.75], meta: {model: wall}}
      - {min: [6, 0, 1.75], max: [7, 4, 5.5], meta: {model: wall}}
      - {min: [-18, 0, -4], max: [-17, 3, 4], meta: {model: wall}}
      - {min: [17, 0, -4], max: [18, 3, 4], meta: {model: wall}}
      - {min: [-13, 0, -12], max: [-11, 1.2, -10], meta: {model: crate}}
      - {min: [11, 0, -12], max: [13, 1.2, -10], meta: {model: crate}}
      - {min: [-13, 0, 10], max: [-11, 1.2, 12], meta: {model: crate}}
      - {min: [11, 0, 10], max: [13, 1.2, 12], meta: {model: crate}}
    spawns:
      - {at: [-23, 0, -5], spread: 3, team: 1}
      - {at: [-23, 0, 5], spread: 3, team: 1}
      - {at: [23, 0, -5], spread: 3, team: 2}
      - {at: [23, 0, 5], spread: 3, team: 2}
    npc_spawns:
      - {at: [0, 0, 0], spread: 3}
    pickups:
      - {pickup: bloodthorn, at: [0, 0.5, 0]}
      - {pickup: hammer, at: [0, 0.5, -12]}
      - {pickup: emberblade, at: [0, 0.5, 12]}
      - {pickup: spear, at: [-14, 0.5, 0]}
      - {pickup: spear, at: [14, 0.5, 0]}
      - {pickup: salve, at: [-12, 1.7, -11]}
      - {pickup: salve, at: [12, 1.7, -11]}
      - {pickup: tonic, at: [-12, 1.7, 11]}
      - {pickup: tonic, at: [12, 1.7, 11]}
    meta:
      ground: overgrown
      floor: "#5c9147"
      foliage: "#4f8c3c"
      stone: "#a5a59e"
      sky: "#d8b48a"
      sun: "#ffdcae"

  # A side-scroller: up the steps, over the gatehouse and down to the far tower.
  ramparts:
    name: The Ramparts
    width: 72
    depth: 4
    plane: true
    boxes:
      - {min: [-22, 0, -2], max: [-20, 1.2, 2], meta: {model: crate}}
      - {min: [-12, 0, -2], max: [12, 1.2, 2], meta: {model: wall}}
      - {min: [-6, 1.2, -2], max: [6, 2.4, 2], meta: {model: wall}}
      - {min: [-1, 2.4, -2], max: [1, 3.6, 2], meta: {model: crate}}
      - {min: [20, 0, -2], max: [22, 1.2, 2], meta: {model: crate}}
    spawns:
      - {at: [-31, 0, 0], spread: 3}
    npc_spawns:
      - {at: [-3.5, 2.4, 0], spread: 1.5}
      - {at: [9, 1.2, 0], spread: 2}
      - {at: [16, 0, 0], spread: 3}
      - {at: [27, 0, 0], spread: 3}
    pickups:
      - {pickup: spear, at: [-21, 1.7, 0]}
      - {pickup: salve, at: [0, 4.1, 0]}
      - {pickup: hammer, at: [21, 1.7, 0]}
    exit: {at: [34, 0, 0]}
    meta: {floor: "#9aa0ad", sky: "#2f3a5f", stone: "#969aa8", banner: "#c2303a"}
