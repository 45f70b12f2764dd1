excerpts = {
  'manual_ice.c': 'server/game/puzzle/kinds/ice.c',
  'manual_nim.c': 'server/game/nim/nim.c',
  'manual_nim.h': 'server/game/nim/nim.h',
  'manual_nim_format.c': 'server/content/nim.c',
}

foreach output, title : excerpts
  unit_sources += custom_target(
    input: '../../../docs/extending.md',
    output: output,
    command: [find_program('excerpt.sh'), '@INPUT@', title],
    capture: true,
  )
endforeach

unit_sources += files('manual.c')
