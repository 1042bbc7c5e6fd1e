# Benchmark: sizes-equal.yaml with one boulder of 100 diameters buried in it.
domain: {min: [0, 0, 0], max: [0.92, 0.46, 0.5]}
gravity: [0, 0, -9.81]
time: {step: 1e-5, end: 0.3 s}

materials:
  sand: {density: 2500, young: 10 MPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [sand, sand], restitution: 0.5, friction: 0.3}

particles:
  - name: boulder
    material: sand
    diameter: 0.4 m
    list: [{position: [0.23, 0.23, 0.22]}]
  - name: grains
    material: sand
    diameter: 4 mm
    fill: {region: {box: {min: [0, 0, 0], max: [0.46, 0.46, 0.475]}}, count: 1000000}

walls:
  - {name: box, material: sand, box: {min: [0, 0, 0], max: [0.92, 0.46, 0.5]}}

output: {snapshots: none, checkpoints: none, series: {every: 0.01 s}}
