# Creeping flow past a fixed grain in a periodic cube (Zick and Homsy 1982). scripts/validate sizes the grain.
name: resolved-array
domain: {min: [0, 0, 0], max: [32 mm, 32 mm, 32 mm], periodic: [x, y, z]}
time: {end: 0.5 s}
grid: {cell: 1 mm}

materials:
  bead: {density: 2500, young: 0.1 MPa, poisson: 0.3}

particles:
  - {name: grain, material: bead, diameter: 20 mm, fixed: true, list: [{position: [3.3 mm, 16.1 mm, 30.8 mm]}]}

fluid: {density: 1000, viscosity: 1 Pa s, speed: 1 cm/s, acceleration: [0.01, 0, 0]}
coupling: {model: resolved}

output: {snapshots: none, checkpoints: none, series: {every: 10 ms}}
