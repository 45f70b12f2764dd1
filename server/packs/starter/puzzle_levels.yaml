# '#' is wall and '.' is floor. Other symbols are the pieces' own, or in the level's legend.
# Hunters take the '@'s in reading order, and a level is for as many hunters as it has of those.
# `riposte check` proves each level solvable and prints its par.

levels:
  first_steps:
    name: First steps
    goal: exit
    meta: {lesson: Walk to the stairs. You can always undo.}
    legend:
      x: {piece: rubble, only: hard}
    drawing: |
      ########
      #@@#.x>#
      #@@..#.#
      ####...#
         #####

  night_watch:
    name: Night watch
    goal: exit
    meta: {lesson: Sentinels keep to their routes and cannot be cut. Wait for your moment.}
    legend:
      a: {piece: sentinel, route: LLLLLL}
      c: {piece: sentinel, route: RRLL, only: hard}
      d: {piece: sentinel, route: RRRR}
    drawing: |
      ###########
      #@@##.#####
      ##.......a#
      ########.##
      #####.##.##
      ###d.....##
      ###.#######
      #>.c..#
      ###.###
        ###

  vermin:
    name: Vermin
    goal: monsters
    meta: {colour: "#5f8a7c", lesson: Step into a rat to strike it. Its number says when it moves next.}
    drawing: |
      #########
      #r..#..r#
      #.#...#.#
      #..@#@..#
      #.#...#.#
      #...#...#
      #########

  lock_and_key:
    name: Lock and key
    goal: exit
    meta: {colour: "#5f8a7c", lesson: A key opens one door. Choose the door.}
    legend:
      s: {piece: sentinel, route: RRRR, only: hard}
    drawing: |
      ###########
      #k..#..k#>#
      ###.#.#.#D#
      #@..D.#.D.#
      #@#.#.#.###
      #.D.s.....#
      #####.###k#
          ### ###

  heavy_lifting:
    name: Heavy lifting
    goal: exit
    meta: {colour: "#94786a", lesson: "Crates can be pushed, one at a time, and never pulled."}
    legend:
      x: {piece: crate, only: hard}
    drawing: |
      #########
      #@$...###
      ####.####
      #...$...#
      #.#..#$.#
      #..$...$#
      ###.x#.>#
        #######

  under_pressure:
    name: Under pressure
    goal: exit
    meta: {colour: "#94786a", lesson: The gate is open while every plate has a crate on it.}
    legend:
      x: {piece: crate, only: hard}
      o: {piece: plate, only: hard}
    drawing: |
      #########
      #@..#...#
      #.....$.#
      #.x.#o#G#
      #@..#_#>#
      #########

  storeroom:
    name: The storeroom
    goal: switches
    meta: {colour: "#94786a", lesson: Put a crate on every plate. A crate in a corner stays there.}
    legend:
      x: {piece: crate, only: hard}
      o: {piece: plate, only: hard}
    drawing: |
      #######
      ###...#
      #_@...#
      #.#.._##
      #.x..$.#
      ###o#$.#
        #....#
        ######

  short_fuse:
    name: Short fuse
    goal: exit
    meta: {colour: "#9a6468", lesson: "Push the dynamite to the cracked wall, light it, and get two cells away."}
    legend:
      x: {piece: rat, only: hard}
    drawing: |
      ##########
      #@....####
      #.!.#.%.>#
      #.....####
      ##.x..#
       ######

  chain_reaction:
    name: Chain reaction
    goal: both
    meta: {colour: "#9a6468", lesson: One blast sets off the next. Close the gap in the chain.}
    legend:
      x: {piece: rat, only: hard}
    drawing: |
      ###########
      #@..#!#!#b#
      #....#!#!##
      #.!..%%%%>#
      #...#######
      #x..#
      #####

  iron_shells:
    name: Iron shells
    goal: monsters
    meta: {colour: "#9a6468", lesson: Beetles follow you and only fire hurts them. Lead both to one blast.}
    drawing: |
      #########
      #...#...#
      #.#b..#.#
      #.!.#.b.#
      #.#.@.#.#
      #########

  the_vault:
    name: The vault
    goal: exit
    meta: {colour: "#7a68a8", lesson: Everything at once.}
    legend:
      s: {piece: sentinel, route: LURD}
    drawing: |
      ###########
      #k%..!.#r>#
      ####.#.#D##
      #@.$...G..#
      #..._..#.s#
      ###########

  rat_king:
    name: The Rat King
    goal: monsters
    seed: 7
    meta: {colour: "#7a68a8", lesson: "He summons whelps, and at half health he comes for you."}
    drawing: |
      ########
      #..KK..#
      #..KK..#
      #!....!#
      ##.@..##
       ######
