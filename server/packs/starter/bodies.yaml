# Any body can be played, or spawned as an NPC.

bodies:
  duellist:
    name: Duellist
    radius: 0.45
    height: 1.8
    health: 100
    energy: 100
    energy_regen: 22
    speed: 5.5
    jump: 1.6
    weapons: [sword, bow]
    slots: 3
    bounty: 3
    dodge: {distance: 3.2, time: 0.3, safe_time: 0.2, cooldown: 0.5, energy_cost: 20}
    meta: {model: knight, colour: "#4f8fe0"}

  # The foot soldier.
  raider:
    name: Raider
    radius: 0.45
    height: 1.75
    health: 44
    speed: 3.6
    jump: 1.6
    weapons: [rusty_axe]
    ai: {pause: 0.7}
    meta: {model: raider, colour: "#6fa03c", trim: "#b5442e"}

  # Faster than you, and never alone. One good blow kills it.
  hound:
    name: Hound
    radius: 0.4
    height: 1.1
    health: 20
    speed: 6.4
    jump: 1.8
    resistances: {fire: -50}
    weapons: [fangs]
    ai: {pause: 0.9, think_time: 0.3}
    meta: {model: hound, colour: "#57505e", trim: "#e0552f"}

  # Keeps its distance. Its fire also burns the monsters that stand in the way.
  cultist:
    name: Cultist
    radius: 0.4
    height: 1.8
    health: 32
    speed: 3.2
    jump: 1.6
    resistances: {fire: 100, slash: -25}
    weapons: [cinder_staff]
    ai: {pause: 1.3}
    meta: {model: mage, colour: "#b8232f"}

  # Arrows and blades do little against its hide: bring the hammer, or fire.
  ogre:
    name: Ogre
    radius: 0.85
    height: 2.9
    health: 170
    speed: 2.6
    jump: 1.6
    resistances: {slash: 35, pierce: 50, fire: -25}
    knockback_resistance: 75
    weapons: [tree_trunk]
    bounty: 4
    ai: {pause: 1}
    meta: {model: ogre, colour: "#b9774e"}

  warlord:
    name: The Warlord
    radius: 0.75
    height: 2.6
    health: 480
    speed: 3.8
    jump: 1.6
    resistances: {slash: 25, pierce: 25, crush: 25, fire: 25}
    knockback_resistance: 85
    weapons: [warlord_glaive, cinder_staff]
    bounty: 20
    ai: {pause: 1.2}
    meta: {model: knight, colour: "#5a22a0", trim: "#ff8a3c", hat: visor}

pickups:
  salve: {name: Salve, health: 40, respawn: 15, meta: {model: flask, colour: "#e0475b"}}
  tonic: {name: Tonic, energy: 100, respawn: 10, meta: {model: flask, colour: "#f2c94c"}}
  daggers: {name: Twin daggers, weapon: daggers, respawn: 10}
  spear: {name: Spear, weapon: spear, respawn: 10}
  hammer: {name: War hammer, weapon: hammer, respawn: 15}
  bloodthorn: {name: Bloodthorn, weapon: bloodthorn, respawn: 20}
  emberblade: {name: Emberblade, weapon: emberblade, respawn: 20}
