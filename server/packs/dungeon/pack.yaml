# An action RPG for one to four: two maps, a turn battle, and a boss on a third map.
# campaign.yaml has the story, and characters.yaml all that a player keeps.
pack:
  format: 1
  id: dungeon
  name: The Hollow Crown
  meta: {title: The Hollow Crown, about: "Go down after the dead king, alone or with friends."}

damage_types:
  steel: {name: Steel, meta: {colour: "#e8e4d8"}}
  fire: {name: Fire, meta: {colour: "#ff6b2c"}}
  decay: {name: Decay, meta: {colour: "#8fd14f"}}

achievements:
  crowned:
    name: Uncrowned
    description: Defeat the Hollow King.
    earned: in_one_match
    rules: [throne]
    at_least: {wins: 1}
