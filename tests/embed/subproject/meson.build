project('game', 'c', default_options: ['c_std=c99'])

executable('game', '../game.c', dependencies: dependency('valkor'))
