# Benchmark: a loose block of a million equal spheres falls and spreads along a box.
domain: {min: [0, 0, 0], max: [1.32, 0.44, 0.4488]}
gravity: [0, 0, -9.81]
time: {step: 1e-5, steps: 30000}

materials:
  sand: {density: 2500, young: 10 MPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [sand, sand], restitution: 0.5, friction: 0.3}

particles:
  - name: grains
    material: sand
    diameter: 4 mm
    lattice: {origin: [2.2 mm, 2.2 mm, 2.2 mm], spacing: 4.4 mm, counts: [100, 100, 100]}
    velocity_noise: 0.02

walls:
  - {name: box, material: sand, box: {min: [0, 0, 0], max: [1.32, 0.44, 0.4488]}}

output: {snapshots: none, checkpoints: none, series: {every_steps: 5000}}
