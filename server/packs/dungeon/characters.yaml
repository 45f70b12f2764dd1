# Everything that a character has is a count of goods.
goods:
  xp: {name: Experience, kind: experience}
  gold: {name: Gold, kind: currency, start: 15, meta: {icon: coin, colour: "#f2c94c"}}

  potion:
    name: Potion
    kind: item
    start: 2
    max: 9
    battle_item: potion
    meta: {icon: flask, colour: "#e0475b", about: "Heals. In a fight you drink one when you must."}
  bone: {name: Old bone, kind: item, meta: {icon: bone, colour: "#e8e4d8", about: "Someone will buy it."}}

  tunic:
    {name: Tunic, kind: equipment, slot: armour, start: 1, max: 1, bonus: {defence: 5},
     meta: {icon: shield, colour: "#a9825a"}}
  mail:
    {name: Chain mail, kind: equipment, slot: armour, max: 1, bonus: {defence: 30, health: 10},
     meta: {icon: shield, colour: "#d7dde4"}}
  brand:
    {name: Burning brand, kind: equipment, slot: weapon, max: 1, weapon: brand, bonus: {damage: 10},
     meta: {icon: sword, colour: "#ff6b2c", about: "The dead fear fire."}}
  crown:
    {name: The Hollow Crown, kind: equipment, slot: head, max: 1, requires: {level: 4},
     bonus: {health: 20, damage: 20}, meta: {icon: crown, colour: "#f0c93c"}}

  # What opens the way. Since they are kept, a player can take up the story where they left it.
  crypt_key: {name: Crypt key, kind: unlock, meta: {icon: key, colour: "#9fd0e6"}}
  sigil: {name: Warden's sigil, kind: unlock, meta: {icon: key, colour: "#b48cff"}}
  royal_seal: {name: Royal seal, kind: unlock, meta: {icon: key, colour: "#f0c93c"}}
  rite: {name: Rite of flame, kind: unlock, meta: {icon: book, colour: "#ff6b2c", about: "A spell for battle."}}

experience_levels:
  wanderer: {name: Wanderer}
  delver: {name: Delver, experience: 25, bonus: {health: 15, damage: 10}}
  veteran: {name: Veteran, experience: 70, bonus: {health: 15, damage: 10, defence: 10}}
  champion: {name: Champion, experience: 140, bonus: {health: 20, damage: 15}}
  legend: {name: Legend, experience: 400, bonus: {health: 25, damage: 20, defence: 15}}

drop_tables:
  lesser_dead:
    always: {xp: 5}
    one_of:
      - {weight: 5, gives: {gold: 4}}
      - {weight: 3, gives: {bone: 1}}
      - {weight: 1, gives: {potion: 1}}
      - {weight: 3}
  greater_dead:
    always: {xp: 25, gold: 15}
    one_of: [{gives: {potion: 1}}, {gives: {bone: 2}}]
  chest:
    always: {gold: 20}
    rolls: 2
    one_of: [{weight: 3, gives: {gold: 10}}, {weight: 1, gives: {potion: 1}}]
  king: {always: {xp: 100, gold: 100, crown: 1}}

shop:
  mail: {name: Chain mail, costs: {gold: 40}, gives: {mail: 1}}
  rite: {name: Rite of flame, costs: {gold: 30}, gives: {rite: 1}, requires: {level: 2}}
  potion: {name: Potion, costs: {gold: 12}, gives: {potion: 1}}
  bones: {name: Sell a bone, costs: {bone: 1}, gives: {gold: 5}}
