benchmarks = [admin_program, bot_program, server_program]

subdir('arena-step')
subdir('battle')
subdir('big-room')
subdir('floods')
subdir('hub')
subdir('idle')
subdir('logins')
subdir('peers')
subdir('profiles')
subdir('puzzle')
subdir('swings')

alias_target('benchmarks', benchmarks)
