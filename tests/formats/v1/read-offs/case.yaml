# A stream falls into a bin, beside a pair that starts squeezed.
domain: {min: [0, 0, 0], max: [40 mm, 20 mm, 40 mm]}
time: {step: 20 us, steps: 1000}
materials:
  bead: {density: 2500, young: 5 MPa, poisson: 0.3}
contacts:
  pairs: [{between: [bead, bead], restitution: 0.5, friction: 0.3}]
particles:
  - name: pair
    material: bead
    diameter: 4 mm
    lattice: {origin: [30 mm, 10 mm, 30 mm], spacing: 3.999 mm, counts: [2, 1, 1]}
  - name: feed
    material: bead
    diameter: 2 mm
    velocity: [0, 0, -2]
    stream: {region: {box: {min: [0, 0, 25 mm], max: [20 mm, 20 mm, 35 mm]}}, rate: 1000}
sinks:
  - {name: bin, region: {box: {min: [0, 0, 0], max: [40 mm, 20 mm, 10 mm]}}}
output: {snapshots: {every_steps: 1000, averages: {cell: 20 mm}, contacts: true}}
