# The case behind checkpoints/, which the release wrote.
domain: {min: [0, 0, 0], max: [12 mm, 12 mm, 20 mm], periodic: [x, y]}
gravity: [0, 0, -9.81]
time: {step: 1e-5, steps: 301}
materials:
  bead: {density: 2500, young: 1 MPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [bead, bead], restitution: 0.5, friction: 0.4, rolling_friction: 0.1}
particles:
  - name: beads
    material: bead
    diameter: 4 mm
    velocity: [0.1, 0, -0.2]
    velocity_noise: 0.1
    lattice: {origin: [2 mm, 2 mm, 2 mm], spacing: 4 mm, counts: [3, 3, 3]}
walls:
  - {name: floor, material: bead, plane: {point: [0, 0, 0], normal: [0, 0, 1]}}
output: {snapshots: none, series: {every_steps: 100}}
