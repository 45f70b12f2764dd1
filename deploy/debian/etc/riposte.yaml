# yaml-language-server: $schema=../../usr/share/riposte/schema/config.schema.json
#
# The settings of riposte.service. `man riposte-serve` lists them all, and
# `riposte config /etc/riposte/riposte.yaml` checks this file.
# /usr/share/riposte/proxy/riposte.yaml is the same for a public server.

listen: 127.0.0.1:7780
data: /var/lib/riposte

# Your own game, which the user riposte must be able to read. Not under /home.
# pack: /srv/game
