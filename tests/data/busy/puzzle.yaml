# A cramped level in which three hunters who move at random meet every kind of piece.

pieces:
  seeker: {behaviour: hunter, symbol: "@", health: 7, damage: 2, damage_type: cut, resistances: {burn: 50}}
  warden: {behaviour: patroller, health: 5, damage: 2, damage_type: cut, period: 2, resistances: {cut: 50}}
  mouse: {behaviour: rat, symbol: r, health: 2, damage: 1, damage_type: cut, period: 3, hard: {period: 2}}
  ogress:
    behaviour: boss
    symbol: B
    size: 2
    health: 9
    damage: 1
    damage_type: cut
    period: 4
    phases:
      - {summons: mouse, brood: 2}
      - {health: 80, haste: 1, summons: keg, chases: true}
      - {health: 40, haste: 2, summons: chest, chases: true}
  keg: {behaviour: dynamite, symbol: "!", damage: 5, damage_type: burn, penetration: 20, period: 3}
  cracks: {behaviour: weak_wall, symbol: "%"}
  chest: {behaviour: block, symbol: $}
  latchkey: {behaviour: key, symbol: k}
  wicket: {behaviour: door, symbol: D, opened_by: latchkey}
  pedal: {behaviour: switch, symbol: _, pressed_by: anything}
  grille: {behaviour: door, symbol: G, opened_by: pedal}
  hatch: {behaviour: exit, symbol: ">"}

levels:
  crypt:
    goal: exit
    seed: 11
    legend:
      w: {piece: warden, route: RRRR}
      o: {piece: warden, route: RDLU}
      x: {piece: mouse, only: hard}
    drawing: |
      ##########
      #k@D.%BB.#
      #_..!.BB.#
      #.@$.!..r#
      #w.....o.#
      #.G@.....#
      #%.x.>.%.#
      ##########

rules:
  puzzle: {mode: puzzle, min_players: 3, max_players: 3, max_absences: 5}
  puzzle_alone: {mode: puzzle, max_players: 1}
