# Oil slows and cools a coarsely resolved sphere.
domain: {min: [0, 0, 0], max: [8 mm, 8 mm, 8 mm], periodic: [x, y, z]}
time: {step: 20 us, steps: 400}
grid: {cell: 1 mm}
materials:
  bead: {density: 2500, young: 0.1 MPa, poisson: 0.3, conductivity: 1, heat_capacity: 800}
contacts:
  pairs: [{between: [bead, bead], restitution: 0.5, friction: 0.3}]
particles:
  - name: bed
    material: bead
    temperature: 400
    list: [{position: [1 mm, 4 mm, 4 mm], diameter: 5 mm, velocity: [0, 0, 0.05]}]
fluid: {density: 1000, viscosity: 50 mPa s, speed: 0.1}
heat: {conductivity: 10, heat_capacity: 2000, initial: 300}
coupling: {model: resolved, substeps: 12}
probes:
  - {name: bed, particles: {group: bed}}
output: {snapshots: {every_steps: 400}, series: {every_steps: 50}}
