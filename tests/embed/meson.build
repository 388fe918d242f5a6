executable('resave', 'resave.c', dependencies: valkor_shared_dep, build_by_default: false)
