format: 1
about: A crate that is pushed into a pit is gone, and counted.
rules: blocks
setup: {level: disposal}
seats: [{name: solver, ai: true}]
expect:
  in_order: [{event: crumble}, {event: crumble}, {event: crumble}, {event: end}]
  ending: solved
