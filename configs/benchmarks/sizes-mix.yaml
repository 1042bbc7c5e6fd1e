# Benchmark: sizes-equal.yaml with as much mass again in a thousand spheres of ten times the diameter.
domain: {min: [0, 0, 0], max: [1.2, 0.6, 0.5]}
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
    diameter: {mix: [[4 mm, 0.5], [40 mm, 0.5]]}
    fill: {region: {box: {min: [0, 0, 0], max: [0.6, 0.6, 0.34]}}, count: 1000000}

walls:
  - {name: box, material: sand, box: {min: [0, 0, 0], max: [1.2, 0.6, 0.5]}}

output: {snapshots: none, checkpoints: none, series: {every: 0.01 s}}
