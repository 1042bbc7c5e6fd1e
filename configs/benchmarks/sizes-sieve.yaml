# Benchmark: sizes-equal.yaml with a sieve curve over a size ratio of 10, and equal mass in each octave.
domain: {min: [0, 0, 0], max: [1.8, 0.9, 0.6]}
gravity: [0, 0, -9.81]
time: {step: 1e-5, end: 0.3 s}

materials:
  sand: {density: 2500, young: 10 MPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [sand, sand], restitution: 0.5, friction: 0.3}

particles:
  - name: grains
    material: sand
    diameter: {sieve: [[4 mm, 0], [8 mm, 30%], [16 mm, 60%], [40 mm, 100%]]}
    fill: {region: {box: {min: [0, 0, 0], max: [0.9, 0.9, 0.59]}}, count: 1000000}

walls:
  - {name: box, material: sand, box: {min: [0, 0, 0], max: [1.8, 0.9, 0.6]}}

output: {snapshots: none, checkpoints: none, series: {every: 0.01 s}}
