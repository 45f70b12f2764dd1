server_sources += files('pages.c')

pages = get_option('pages')
has_packages = import('fs').is_dir(meson.project_source_root() / 'clients/node_modules')
if pages.enabled() or (pages.auto() and has_packages)
  server_sources += custom_target(
    output: 'page_files.c',
    depfile: 'page_files.d',
    command: [find_program('bundle.sh'), '@OUTPUT@', '@DEPFILE@', '@PRIVATE_DIR@'],
  )
else
  server_sources += files('no_files.c')
endif
