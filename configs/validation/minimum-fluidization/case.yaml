# The seeds of Müller et al. (2008) settle in still air. scripts/validate then raises the speed of the
# air in stages and lowers it again, each run starting from the one before.
name: minimum-fluidization
domain: {min: [0, 0, 0], max: [44 mm, 10 mm, 80 mm]}
gravity: [0, 0, -9.81]
time: {end: 0.5 s}
grid: {cell: 2 mm}

materials:
  seed: {density: 1000, young: 1.2e5, poisson: 0.33}
contacts:
  pairs:
    - {between: [seed, seed], restitution: 0.9, friction: 0.1}

particles:
  - name: bed
    material: seed
    diameter: 1.2 mm
    fill: {region: {box: {min: [0, 0, 0], max: [44 mm, 10 mm, 70 mm]}}, count: 9240}
walls:
  - {name: column, material: seed, acts_on: grains, box: {min: [0, 0, 0], max: [44 mm, 10 mm, 80 mm]}}

fluid:
  density: 1.2
  viscosity: 1.8e-5
  speed: 2
  faces:
    z_min: {inlet: {velocity: [0, 0, 0], ramp: 20 ms}}
    z_max: outlet
coupling: {model: unresolved}

probes:
  - {name: bed, particles: {group: bed}}

output: {snapshots: none, series: {every: 2 ms}}
