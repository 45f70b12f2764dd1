# A public server, with Caddy or nginx on the same machine. Put your own name in place of
# game.example.com.

# The native stream and UDP, which are encrypted already.
listen: 0.0.0.0:7780

# Pages and WebSocket, which only the proxy can reach.
http-listen: 127.0.0.1:7781
allow-host: [game.example.com]
trust-proxy: [127.0.0.1]

metrics-listen: 127.0.0.1:9780
data: /var/lib/riposte

# Your own game, which the user riposte must be able to read. Not under /home.
# pack: /srv/game
