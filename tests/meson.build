if get_option('fuzzer')
  subdir('fuzz')
  subdir_done()
endif

criterion = dependency('criterion', include_type: 'system')
run_criterion = find_program('support/run_criterion.sh')

# By default the sanitisers only print, and a test that leaks or overflows would pass.
test_environment = {
  'ASAN_OPTIONS': 'abort_on_error=1',
  'UBSAN_OPTIONS': 'halt_on_error=1:abort_on_error=1:print_stacktrace=1',
}

test_data = '-DTEST_DATA="@0@"'.format(meson.current_source_dir() / 'data')

test('boundaries', find_program('boundaries.sh'), suite: 'unit')

subdir('determinism')
subdir('motion')
subdir('unit')
subdir('vectors')
subdir('fuzz')
subdir('e2e')
subdir('limits')
subdir('deploy')
subdir('bench')
