# The starter pack. Lengths are metres, times are seconds, and chances and resistances are percent.
# A pack may be split over files in any way; `meta` is yours, and reaches clients untouched.

pack:
  format: 1
  id: starter
  name: Riposte starter pack

damage_types:
  slash: {name: Slashing, meta: {colour: "#e8e4d8"}}
  pierce: {name: Piercing, meta: {colour: "#9fd0e6"}}
  crush: {name: Crushing, meta: {colour: "#d9a441"}}
  fire: {name: Fire, meta: {colour: "#ff6b2c"}}
  frost: {name: Frost, meta: {colour: "#8fd3ff"}}
  blood: {name: Blood, meta: {colour: "#b3122e"}}
