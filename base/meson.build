base_sources = files(
  'address.c',
  'buffer.c',
  'cli.c',
  'error.c',
  'files.c',
  'heap.c',
  'list.c',
  'log.c',
  'memory.c',
  'option.c',
  'text.c',
)

base = declare_dependency(
  link_with: static_library('base', base_sources, include_directories: root, dependencies: utf8proc),
  include_directories: root,
)
