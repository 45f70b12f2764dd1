# Content for the recorded matches in tests/determinism.c, and for property tests.
# Changing a number in this folder changes the recorded hashes.

pack: {format: 1, id: busy}

damage_types:
  cut: {}
  burn: {}
