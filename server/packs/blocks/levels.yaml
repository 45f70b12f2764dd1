# '@' is the porter, '$' a crate and '_' a bay; pack.yaml has the other symbols. Each level needs the
# stars of those before it, and gives its own only to a player who lacks it.
levels:
  first_crate:
    name: First crate
    meta: {lesson: Walk into a crate to push it.}
    goal: switches
    drawing: |
      #######
      #@.$._#
      #######
    triggers:
      - {when: win, lacks: {star: 1}, do: [{give: {star: 1}}]}

  round_the_back:
    name: Round the back
    meta: {lesson: "A crate can be pushed, but never pulled."}
    requires: {star: 1}
    goal: switches
    drawing: |
      ######
      #_...#
      #..$.#
      #.@.+#
      ######
    triggers:
      - {when: win, lacks: {star: 2}, do: [{give: {star: 1}}]}

  pair:
    name: A pair
    meta: {lesson: You can push only one at a time.}
    requires: {star: 2}
    goal: switches
    drawing: |
      #######
      #..#..#
      #.$$._#
      #@..._#
      #######
    triggers:
      - {when: win, lacks: {star: 3}, do: [{give: {star: 1}}]}

  narrow_aisle:
    name: The narrow aisle
    meta: {lesson: Think which must go first.}
    requires: {star: 3}
    goal: switches
    drawing: |
      ########
      #...#+.#
      #.$.$..#
      #.#$#..#
      #@.___.#
      #......#
      ########
    triggers:
      - {when: win, lacks: {star: 4}, do: [{give: {star: 1}}]}

  mind_the_pit:
    name: Mind the pit
    meta: {lesson: What falls in stays in.}
    requires: {star: 4}
    goal: switches
    drawing: |
      ########
      #@..O._#
      #.$....#
      #.$.O#.#
      #....._#
      ########
    triggers:
      - {when: enter, zone: pit, who: anyone, do: [{damage: 1}, {emit: fell}]}
      - {when: win, lacks: {star: 5}, do: [{give: {star: 1}}]}

  disposal:
    name: Disposal
    meta: {goal: Push all three crates into the pit, lesson: These are not wanted.}
    requires: {star: 5}
    goal: trigger
    drawing: |
      ########
      #+.....#
      #.$.#$.#
      #..O...#
      #.#$.#.#
      #@.....#
      ########
    triggers:
      - {when: enter, zone: pit, who: anyone, do: [{damage: 1}]}
      - {when: death, of: crate, do: [{add: {dropped: 1}}]}
      - {when: change, variable: dropped, if: {dropped: 3}, do: [{end: win}]}
      - {when: win, lacks: {star: 6}, do: [{give: {star: 1}}]}

  special_delivery:
    name: Special delivery
    meta: {lesson: The button orders a crate.}
    requires: {star: 6}
    goal: switches
    drawing: |
      ########
      #@.!#..#
      #.....+#
      #..v...#
      #_.#.._#
      ########
    triggers:
      - when: enter
        zone: button
        if: {orders: {at_least: 1}}
        do: [{spawn: crate, at: chute}, {add: {orders: -1}}]
      - {when: win, lacks: {star: 7}, do: [{give: {star: 1}}]}

  closing_time:
    name: Closing time
    meta: {lesson: The button raises the shutter for five moves.}
    requires: {star: 7}
    goal: switches
    drawing: |
      ##########
      #@...#...#
      #!.$.=..+#
      #....#._.#
      ##########
    triggers:
      - {when: enter, zone: button, do: [{open: shutter}, {set: {is_open: 1}}, {emit: hurry}]}
      - {when: timer, turns: 5, if: {is_open: 1}, do: [{close: shutter}, {set: {is_open: 0}}]}
      - {when: win, lacks: {star: 8}, do: [{give: {star: 1}}]}

  dead_weight:
    name: Dead weight
    meta: {goal: Reach the way out, lesson: Two crates down the pit will raise the shutter.}
    requires: {star: 8}
    goal: exit
    drawing: |
      #########
      #....#+>#
      #.$#.=..#
      #.$..####
      #@.#O#
      #....#
      ######
    triggers:
      - {when: enter, zone: pit, who: anyone, do: [{damage: 1}]}
      - {when: death, of: crate, do: [{add: {dropped: 1}}]}
      - {when: change, variable: dropped, if: {dropped: 2}, do: [{open: shutter}]}
      - {when: win, lacks: {star: 9}, do: [{give: {star: 1}}]}

  stocktaking:
    name: Stocktaking
    meta: {lesson: There is no crate to spare.}
    requires: {star: 9}
    goal: switches
    drawing: |
      #########
      #+..#...#
      #.$.$.O.#
      #.#_#$#.#
      #..__...#
      #.#.#.#.#
      #@......#
      #########
    triggers:
      - {when: enter, zone: pit, who: anyone, do: [{damage: 1}, {emit: fell}]}
      - {when: win, lacks: {star: 10}, do: [{give: {star: 1}}]}
