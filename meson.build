project('riposte', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DRP_VERSION="@0@"'.format(meson.project_version()),
  # A fused multiply-add rounds differently, and matches must play out alike everywhere.
  '-ffp-contract=off',
  '-fno-math-errno',
  '-fvisibility=hidden',
  '-fstack-protector-strong',
  cc.get_supported_arguments(
    '-Wconversion', '-Wformat=2', '-Wmissing-prototypes', '-Wshadow', '-Wstrict-prototypes', '-Wvla',
    # Tables leave out what is zero.
    '-Wno-missing-field-initializers', '-Wno-missing-braces',
  ),
  language: 'c',
)

# A player's cost is many small functions in many files, and inlining across them saves a tenth of
# it. Only gcc is sure to have a linker that can.
if get_option('optimization') == '3' and cc.get_id() == 'gcc'
  add_project_arguments('-flto', language: 'c')
  add_project_link_arguments('-flto=auto', language: 'c')
endif

# gcc leaves this one out of its checks for undefined behaviour.
if get_option('b_sanitize').contains('undefined')
  add_project_arguments('-fsanitize=float-cast-overflow', language: 'c')
endif

libm = cc.find_library('m', required: false)
http_parser = cc.find_library('http_parser', has_headers: 'http_parser.h')
wslay = cc.find_library('wslay', has_headers: 'wslay/wslay.h')
jansson = dependency('jansson', include_type: 'system')
libmd = dependency('libmd', include_type: 'system')
libuv = dependency('libuv', include_type: 'system')
msgpack = dependency('msgpack-c', 'msgpack', include_type: 'system')
nats = dependency('libnats', include_type: 'system')
sodium = dependency('libsodium', include_type: 'system')
sqlite = dependency('sqlite3', version: '>= 3.37', include_type: 'system')
utf8proc = dependency('libutf8proc', include_type: 'system')
yaml = dependency('yaml-0.1', include_type: 'system')
zstd = dependency('libzstd', include_type: 'system')
cc.has_header('uthash.h', required: true)

root = include_directories('.')
embed = find_program('tools/embed.sh')

subdir('base')
subdir('proto')
subdir('schema')
subdir('server')
subdir('clients')

# Declared here, so that all three land at the top of the build folder.
server_program = executable('riposte', server_main, dependencies: server, install: true)
bot_program = executable('riposte-bot', bot_sources, dependencies: [client, jansson, libuv], install: true)
admin_program = executable('riposte-admin', admin_sources, dependencies: [client, jansson, libedit], install: true)

if get_option('tests')
  subdir('tests')
endif
