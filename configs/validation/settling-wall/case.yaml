# The sphere of settling-sphere, as a free wall. scripts/validate sets each oil.
name: settling-wall
domain: {min: [0, 0, 0], max: [100 mm, 100 mm, 160 mm]}
gravity: [0, 0, -9.81]
time: {end: 1 s}
grid: {cell: 1 mm}

walls:
  - name: sphere
    mesh: {file: sphere.stl, unit: mm, translate: [50 mm, 50 mm, 127.5 mm]}
    motion: {free: {density: 1120}}

fluid: {density: 960, viscosity: 58 mPa s}

output: {snapshots: none, checkpoints: none, series: {every: 0.01 s}}
