format: 1
about: A newcomer gets through the gatehouse, and the portcullis rises only after the ambush.
rules: gatehouse
seats: [{name: hero, ai: true}]
expect:
  in_order:
    - {event: signal, with: {signal: ambush}}
    - {event: signal, with: {signal: way_open}}
    - {event: gain, with: {goods: crypt_key}}
  ending: goal
