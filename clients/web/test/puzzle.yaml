# Added to the starter pack: a piece of every behaviour, none with `meta`.

pieces:
  t_cook: {name: Cook, behaviour: hunter, health: 2, damage: 1, damage_type: slash}
  t_guard: {behaviour: patroller, damage: 1, damage_type: crush, period: 12}
  t_pest: {behaviour: rat, damage: 1, damage_type: crush, period: 100}
  t_chief: {behaviour: boss, size: 2, health: 40, damage: 1, damage_type: crush, period: 9}
  t_keg: {name: Keg, behaviour: dynamite, damage: 5, damage_type: fire, period: 2}
  t_boards: {name: Boards, behaviour: weak_wall}
  t_barrel: {behaviour: block}
  t_pass: {name: <b>Pass</b>, behaviour: key}
  t_hatch: {behaviour: door, opened_by: t_pass}
  t_button: {behaviour: switch}
  t_grille: {behaviour: door, opened_by: t_button}
  t_way_out: {behaviour: exit}
  t_wire: {behaviour: marker}

levels:
  # Wider than a phone, and the way to the exit is short so that the solver is soon done.
  t_pantry:
    goal: exit
    legend:
      c: t_cook
      g: {piece: t_guard, route: R}
      p: t_pest
      B: t_chief
      k: t_keg
      w: t_boards
      o: t_barrel
      P: t_pass
      H: t_hatch
      s: t_button
      G: t_grille
      x: t_way_out
    drawing: |
      ########################
      #...............g.p#.BB#
      #..................#.BB#
      #..............#########
      #..............#osG#.wk#
      #..............##xH.P.c#
      ########################
  t_alarm:
    goal: exit
    legend: {c: t_cook, w: t_wire, x: t_way_out}
    drawing: |
      #####
      #wcx#
      #####
    triggers: [{when: enter, zone: t_wire, do: [{emit: t_bell}, {end: lose}]}]

signals:
  t_bell: {name: <img src=x> rings}

costumes:
  t_green: {meta: {colour: lime, trim: lime, hat: cone}}

rules:
  t_errand: {mode: puzzle, max_players: 1, levels: [t_pantry]}
  t_heist: {mode: puzzle, max_players: 1, levels: [t_alarm]}
