# A gradient drives water between two faces, at a friction velocity of 17.812 mm/s.
name: turbulent-channel
domain: {min: [0, 0, 0], max: [0.5 mm, 20 mm, 0.5 mm], periodic: [x, z]}
time: {end: 25 s}
grid: {cell: 0.5 mm}

fluid:
  density: 1000
  viscosity: 1 mPa s
  turbulence: smagorinsky
  acceleration: [0.0317267, 0, 0]
  initial: {velocity: [0.28, 0, 0]}

output: {snapshots: none, series: {every: 5 s}, checkpoints: none}
