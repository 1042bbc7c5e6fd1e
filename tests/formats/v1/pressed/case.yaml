# A turning lid holds a force on hot, sticky grains, and wears.
domain: {min: [-6 mm, -6 mm, -1 mm], max: [6 mm, 6 mm, 8 mm]}
time: {step: 10 us, steps: 400}
materials:
  bead: {density: 2500, young: 1 MPa, poisson: 0.3, conductivity: 50, heat_capacity: 10}
contacts:
  pairs: [{between: [bead, bead], restitution: 0.5, friction: 0.3, surface_energy: 0.05}]
particles:
  - name: bed
    material: bead
    diameter: 3 mm
    temperature: 400
    lattice: {origin: [-1.5 mm, -1.5 mm, 1.49 mm], spacing: 2.99 mm, counts: [2, 2, 2]}
walls:
  - {name: floor, material: bead, temperature: 300, plane: {point: [0, 0, 0], normal: [0, 0, 1]}}
  - name: lid
    material: bead
    disc: {center: [0, 0, 5.97 mm], normal: [0, 0, 1], radius: 5 mm}
    wear: archard
    motion:
      - {rotate: {axis: [0, 0, 1], rate: 30}}
      - servo: {direction: [0, 0, -1], force: 0.1 N, max_speed: 5 cm/s}
probes:
  - {name: bed, particles: {group: bed}}
output: {snapshots: {every_steps: 400}, series: {every_steps: 50}}
