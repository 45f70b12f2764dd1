motion_sources = files(
  'motion/angle.c',
  'motion/crowd.c',
  'motion/life.c',
  'motion/mover.c',
  'motion/route.c',
  'motion/sweep.c',
  'motion/world.c',
)

proto_sources = files(
  'datagram.c',
  'delta.c',
  'guard.c',
  'http.c',
  'input.c',
  'noise.c',
  'read.c',
  'refusal.c',
  'requests.c',
  'schema.c',
  'stream.c',
  'update.c',
  'view.c',
  'websocket.c',
  'write.c',
)

proto_needs = [base, http_parser, libm, libmd, msgpack, sodium, wslay]
proto = declare_dependency(
  link_with: static_library('proto', motion_sources, proto_sources, dependencies: proto_needs),
  dependencies: [base, libm, msgpack, sodium],
)
