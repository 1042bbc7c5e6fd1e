# Air fluidizes a bed of 9,240 seeds, at three times the least speed that would (Müller et al. 2008).
name: fluidized-bed
domain: {min: [0, 0, 0], max: [44 mm, 10 mm, 120 mm]}
gravity: [0, 0, -9.81]
time: {end: 3 s}
grid: {cell: 2 mm}

materials:
  seed: {density: 1000, young: 1.2e5, poisson: 0.33}
contacts:
  pairs:
    - {between: [seed, seed], restitution: 0.98, friction: 0.1}

particles:
  - name: bed
    material: seed
    diameter: 1.2 mm
    fill: {region: {box: {min: [0, 0, 0], max: [44 mm, 10 mm, 70 mm]}}, count: 9240}
walls:
  - {name: column, material: seed, acts_on: grains, box: {min: [0, 0, 0], max: [44 mm, 10 mm, 120 mm]}}

fluid:
  density: 1.2
  viscosity: 1.8e-5
  speed: 4
  faces:
    z_min: {inlet: {velocity: [0, 0, 0.9]}}
    z_max: outlet
coupling: {model: unresolved}

output: {snapshots: none, checkpoints: none, series: {every: 2 ms}}
