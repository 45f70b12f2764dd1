# ./dev also builds and runs these with each compiler, optimised and not.
determinism_programs = []
foreach mode : ['arena', 'battle', 'puzzle']
  program = executable(
    mode, 'main.c', mode + '.c', '../support/busy.c', '../support/busy_@0@.c'.format(mode),
    c_args: test_data,
    dependencies: game,
  )
  test(mode, program, suite: 'determinism', env: test_environment, timeout: 120)
  determinism_programs += program
endforeach
alias_target('determinism', determinism_programs)
