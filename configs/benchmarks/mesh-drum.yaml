# Benchmark: 100,000 spheres tumble in a ribbed drum. `saltation bench` makes the cylinder a mesh of
# ten thousand or a million triangles, and times the steps from 0.4 s.
domain: {min: [-0.155, -0.001, -0.155], max: [0.155, 0.201, 0.155]}
gravity: [0, 0, -9.81]
time: {step: 5e-6, end: 0.6 s}

materials:
  bead: {density: 2500, young: 100 MPa, poisson: 0.2}
  steel: {density: 7200, young: 210 GPa, poisson: 0.2}
contacts:
  pairs:
    - {between: [bead, bead], restitution: 0.5, friction: 0.3}
    - {between: [bead, steel], restitution: 0.4, friction: 0.2}

particles:
  - name: beads
    material: bead
    diameter: 4 mm
    fill: {region: {cylinder: {from: [0, 0, 0], to: [0, 0.2, 0], radius: 0.137}}, count: 100000}

walls:
  - name: shell
    material: steel
    cylinder: {from: [0, 0, 0], to: [0, 0.2, 0], radius: 0.15}
    motion: &turn {rotate: {axis: [0, 1, 0], rate: 40 rpm}}
  - {name: front, material: steel, plane: {point: [0, 0, 0], normal: [0, 1, 0]}, motion: *turn}
  - {name: back, material: steel, plane: {point: [0, 0.2, 0], normal: [0, -1, 0]}, motion: *turn}

output: {snapshots: none, checkpoints: none, series: {every: 0.01 s}}
