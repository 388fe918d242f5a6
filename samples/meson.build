foreach name : ['tour', 'save', 'outline']
  executable('sample-' + name, name + '.c', dependencies: valkor_static_dep)
endforeach
subdir('scene')
subdir('live')
