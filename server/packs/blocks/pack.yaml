# A block-pushing puzzle in ten levels. Its pits, chutes and shutters are made of triggers.
pack:
  format: 1
  id: blocks
  name: Night Shift
  meta: {title: Night Shift, about: Ten rooms of crates to put away before morning.}

goods:
  # One for each level. Being the experience, stars also give a player their title.
  star: {name: Stars, kind: experience, max: 10, meta: {icon: star, colour: "#f2c94c"}}
  gem: {name: Gems, kind: currency, meta: {icon: gem, colour: "#ff8fc7"}}

experience_levels:
  temp: {name: Temp}
  stacker: {name: Stacker, experience: 3}
  foreman: {name: Foreman, experience: 7}
  legend: {name: Legend of the night shift, experience: 10}

drop_tables:
  gem: {always: {gem: 1}}

shop:
  skip: {name: Skip a level, costs: {gem: 3}, gives: {star: 1}, meta: {about: Opens the next one.}}

rules:
  blocks:
    name: Night Shift
    mode: puzzle
    max_players: 1
    in_order: true
    hints: true
    meta: {goal: Put a crate on every bay}

pieces:
  porter: {name: Porter, behaviour: hunter, symbol: "@",
           meta: {shape: hunter, weapon: none, colour: "#4f8fe0"}}
  crate: {name: Crate, behaviour: block, symbol: $, meta: {shape: crate, colour: "#c8954a"}}
  bay: {name: Loading bay, behaviour: switch, symbol: _,
        meta: {shape: plate, colour: "#7fd6c2", about: Wants a crate.}}
  gem: {name: Gem, behaviour: key, symbol: "+", drops: gem,
        meta: {shape: gem, colour: "#ff8fc7", about: Three will buy a star.}}
  stairs: {name: Way out, behaviour: exit, symbol: ">", meta: {shape: stairs, colour: "#f4f1e8"}}

  # These do nothing until a level's triggers say what.
  pit: {name: Pit, behaviour: marker, symbol: O,
        meta: {shape: pit, colour: "#15121f", about: Swallows crates and porters.}}
  chute: {name: Chute, behaviour: marker, symbol: v,
          meta: {shape: chute, colour: "#c8954a", about: Crates come down here.}}
  button: {name: Button, behaviour: marker, symbol: "!",
           meta: {shape: button, colour: "#e5482f", about: Step on it.}}
  shutter: {name: Shutter, behaviour: door, symbol: "=",
            meta: {shape: gate, colour: "#e5482f", about: Something here raises it.}}

variables:
  dropped: {name: Crates dropped, shown: true}
  orders: {name: Orders left, start: 2, shown: true}
  is_open: {}

signals:
  fell: {name: Mind the pit.}
  hurry: {name: The shutter will not stay up for long.}
