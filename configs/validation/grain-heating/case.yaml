# A cold grain is held in a stream of hot air, in cells of eight diameters.
name: grain-heating
domain: {min: [0, 0, 0], max: [40 mm, 24 mm, 24 mm], periodic: [y, z]}
time: {end: 1 s}
grid: {cell: 8 mm}

materials:
  foam: {density: 100, young: 1e4, poisson: 0.3, conductivity: 0.1, heat_capacity: 2000}
contacts:
  pairs:
    - {between: [foam, foam], restitution: 0.5, friction: 0.3}

particles:
  - name: grain
    material: foam
    diameter: 1 mm
    temperature: 300
    fixed: true
    list: [{position: [15 mm, 11 mm, 13 mm]}]

fluid:
  density: 1.2
  viscosity: 1.8e-5
  initial: {velocity: [0.5, 0, 0]}
  faces:
    x_min: {inlet: {velocity: [0.5, 0, 0]}}
    x_max: outlet
heat: {conductivity: 0.026, heat_capacity: 1005, initial: 400}
coupling: {model: unresolved, interval: 1}

probes:
  - {name: grain, particles: {group: grain}}

output: {snapshots: none, checkpoints: none, series: {every: 20 ms}}
