server_sources += files('hints.c')
