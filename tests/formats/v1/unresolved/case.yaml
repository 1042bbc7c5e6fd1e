# Air blows hot grains along, and cools them.
domain: {min: [0, 0, 0], max: [6 mm, 6 mm, 8 mm], periodic: [x, y]}
time: {step: 10 us, steps: 400}
grid: {cell: 2 mm}
materials:
  bead: {density: 500, young: 0.1 MPa, poisson: 0.3, conductivity: 1, heat_capacity: 10}
contacts:
  pairs: [{between: [bead, bead], restitution: 0.5, friction: 0.3}]
particles:
  - name: bed
    material: bead
    diameter: 1 mm
    temperature: 400
    lattice: {origin: [1 mm, 1 mm, 1 mm], spacing: 1.5 mm, counts: [3, 3, 2]}
fluid:
  density: 1.2
  viscosity: 18 uPa s
  speed: 3
  faces: {z_min: {inlet: {velocity: [0, 0, 1], ramp: 1 ms}}, z_max: outlet}
heat: {conductivity: 0.026, heat_capacity: 1005, initial: 300}
coupling: {model: unresolved, substeps: 3, interval: 4}
probes:
  - {name: bed, particles: {group: bed}}
output: {snapshots: {every_steps: 400}, series: {every_steps: 50}}
