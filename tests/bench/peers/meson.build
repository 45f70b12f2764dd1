foreach part : ['server', 'load']
  benchmarks += executable('floor-' + part, 'floor_@0@.c'.format(part), dependencies: [base, sodium])
endforeach
