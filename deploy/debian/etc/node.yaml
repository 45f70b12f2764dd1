# yaml-language-server: $schema=../../usr/share/riposte/schema/config.schema.json
#
# What all the riposte-node@.service on this machine share. The unit gives each its addresses, name
# and data folder.

trust-proxy: [127.0.0.1]

# The site whose pages connect to the nodes, if that is not this machine's DOMAIN.
# allow-origin: [https://game.example.com]

# pack: /srv/game

# nats: [nats://10.0.0.2:4222]
# nats-token-file: nats.token
