format: 1
about: The king, against a hero with what the way there gives. Try it with less.
rules: throne
seats: [{name: hero, ai: true, has: {xp: 110}, wears: [mail, brand]}]
runs: 50
win_rates:
  hero: {min: 80}
