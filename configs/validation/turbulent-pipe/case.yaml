# Water in an endless pipe of 50 mm, heated throughout and cooled by the wall. scripts/validate sets
# the gradient that Colebrook's law gives for each Reynolds number, the cell and the roughness.
name: turbulent-pipe
domain: {min: [-25 mm, -25 mm, 0], max: [25 mm, 25 mm, 3.125 mm], periodic: [z]}
time: {end: 3 s}
grid: {cell: 3.125 mm}

fluid:
  density: 1000
  viscosity: 1 mPa s
  turbulence: smagorinsky
  acceleration: [0, 0, 0.72]
  initial: {velocity: [0, 0, 2]}
heat: {conductivity: 0.6, heat_capacity: 4180, initial: 310, sources: [{power_density: 5e6}]}

walls:
  - {name: pipe, temperature: 300, cylinder: {from: [0, 0, -1], to: [0, 0, 1], radius: 25 mm}}

output: {snapshots: {every: 1000 s}, series: none, checkpoints: none}
