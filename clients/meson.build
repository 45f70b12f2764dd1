subdir('admin')
subdir('bot')
subdir('c')
subdir('c/prediction')

# Our own programs link the library statically, so that they run from anywhere.
client_archive = static_library('client', client_sources, dependencies: proto)
client = declare_dependency(link_with: client_archive, dependencies: proto)

client_library = shared_library(
  'riposte',
  link_whole: client_archive,
  dependencies: proto,
  soversion: 1,
  install: true,
)
install_headers('c/riposte.h')
import('pkgconfig').generate(
  name: 'riposte',
  description: 'Client library for the Riposte game server',
  libraries: ['-L${libdir}', '-lriposte'],
)
