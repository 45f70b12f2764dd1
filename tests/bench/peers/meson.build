foreach part : ['server', 'load']
  executable('floor-' + part, 'floor_@0@.c'.format(part), dependencies: [base, sodium])
endforeach
