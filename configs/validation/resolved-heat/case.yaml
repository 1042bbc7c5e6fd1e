# A hot sphere of 2 mm is held in a stream. scripts/validate varies the fluid and the cell.
name: resolved-heat
domain: {min: [0, 0, 0], max: [16 mm, 12 mm, 12 mm], periodic: [y, z]}
time: {end: 0.6 s}
grid: {cell: 0.2 mm}

materials:
  metal: {density: 8000, young: 10 kPa, poisson: 0.3, conductivity: 4000, heat_capacity: 500000}
contacts:
  pairs:
    - {between: [metal, metal], restitution: 0.5, friction: 0.3}

particles:
  - {name: sphere, material: metal, diameter: 2 mm, fixed: true, temperature: 350, list: [{position: [6.03 mm, 6.07 mm, 6 mm]}]}

fluid:
  density: 1000
  viscosity: 1 mPa s
  initial: {velocity: [0.05, 0, 0]}
  faces:
    x_min: {inlet: {velocity: [0.05, 0, 0]}}
    x_max: outlet
heat: {conductivity: 0.6, heat_capacity: 4180, initial: 300}
coupling: {model: resolved}

probes:
  - {name: sphere, particles: {}}

output: {snapshots: none, checkpoints: none, series: {every: 50 ms}}
